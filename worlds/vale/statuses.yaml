# docs/combat.md describes every key.

# Control
stunned: {duration: 2s, traits: stunned, renewal: keep}
entangled: {duration: 6s, traits: rooted}
hexed: {duration: 3s, traits: silenced}
terrified: {duration: 2s, traits: feared}
webbed: {duration: 4s, stats: {speed: -50%}}

# Over time
poisoned: {duration: 6s, damage: 2, max_stacks: 3, formulas: {mitigation: 0}}
burning: {duration: 4s, damage: 8, formulas: {mitigation: 0}}
renewed: {duration: 10s, every: 2s, healing: {power: 1}, per_source: true}

# Help
hastened: {duration: 8s, stats: {haste: 30%, speed: 20%}}
warded: {duration: 15s, absorb: {power: 5}}
thick_hide: {stats: {armour: 25}, dispellable: false}

# On a player who has just risen
shaken: {duration: 20s, stats: {damage: -25%}, dispellable: false}

# Hiding
sneaking: {duration: 20s, traits: stealthed, stats: {speed: -30%}}
camouflaged: {duration: 8s, traits: stealthed}
feigning_death: {duration: 30s, traits: feigning}

# Threat
taunted: {duration: 4s, traits: taunted}
misdirecting: {duration: 6s, traits: redirecting}

# The ogre's second and third phases
besieged: {stats: {armour: 30}, dispellable: false}
enraged: {stats: {damage: 40%, haste: 25%}, dispellable: false}
