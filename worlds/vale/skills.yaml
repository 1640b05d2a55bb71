# A skill deals its power times the damage of the kind that uses it. docs/combat.md has every key.
strike: {range: 2, cooldown: 1s, spread: 15%}
bolt: {range: 18, cast_time: 1.5s, cooldown: 3s, power: 2, spread: 15%, noise: 25}
bite: {range: 2, cooldown: 1.2s, spread: 20%}
maul: {range: 2.5, cast_time: 1s, cooldown: 8s, power: 3, spread: 20%, priority: 1}
crossbow: {range: 15, cast_time: 500ms, cooldown: 2s, power: 1.5, spread: 15%}
drink_potion: {kind: heal, amount: 60, cooldown: 10s, target: self}

# A knight holds a monster's attention.
slash: {cooldown: 1s, spread: 15%, threat: 4}
taunt: {kind: control, range: 15, cooldown: 6s, statuses: taunted, threat: {bonus: 150}}
bash: {kind: control, cost: 20, cooldown: 12s, statuses: stunned, interrupt: 4s}
sweep: {range: 4, cost: 25, cooldown: 5s, shape: cone, angle: 180, threat: 4}
rush: {kind: dash, range: 15, cost: 15, cooldown: 12s}

# A cleric keeps the others alive.
smite: {range: 18, cast_time: 1s, cooldown: 1.5s, power: 1.5, spread: 15%}
mend: {kind: heal, range: 25, cost: 12, cast_time: 1.5s, cooldown: 1.5s, power: 6, spread: 10%}
renew: {kind: buff, range: 25, cost: 8, cooldown: 3s, statuses: renewed}
ward: {kind: buff, range: 25, cost: 15, cooldown: 12s, statuses: warded}
cleanse: {kind: buff, range: 25, cost: 10, cooldown: 6s, dispel: 2}
prayer: {kind: heal, target: self, cost: 40, channel: 4s, cooldown: 30s, shape: circle, radius: 12, power: 2}

# A ranger deals damage from afar, and has ways to be rid of the threat.
arrow: {range: 20, cooldown: 1.2s, projectile_speed: 40, spread: 15%}
pierce: {range: 20, cost: 25, cast_time: 1s, cooldown: 6s, shape: line, width: 1.5, power: 2.5}
volley: {range: 20, cost: 40, channel: 3s, cooldown: 15s, shape: circle, radius: 4, power: 0.8}
entangle: {kind: control, range: 20, cost: 15, cooldown: 15s, statuses: entangled}
sneak: {kind: buff, target: self, cooldown: 25s, statuses: sneaking}
feign_death: {kind: buff, target: self, cooldown: 30s, statuses: feigning_death, threat: {reduce: 50%}}
misdirect: {kind: buff, range: 25, cooldown: 30s, self_statuses: misdirecting}

# Monsters pick those below by themselves, by their priority, weight and condition.
regrow: {kind: heal, target: self, amount: 40%, cooldown: 1min, priority: 1, when: self.health < 10%}
harden: {kind: buff, trigger: spawn, statuses: thick_hide}
vanish: {kind: buff, cooldown: 30s, statuses: camouflaged}
water_jet: {range: 12, cooldown: 2s, projectile_speed: 18, spread: 15%}
tail_slap: {range: 3, cooldown: 6s, power: 1.5, knock_back: 3, when: self.hit_in_melee}

venom: {range: 10, cooldown: 3s, projectile_speed: 15, power: 0.3, statuses: poisoned, weight: 3}
web: {kind: debuff, range: 10, cooldown: 8s, statuses: webbed, when: self.hit_from_afar}
hatch: {kind: summon, trigger: death, summon: {kind: spiderling, count: 2, lasts: 20s}}

spark: {range: 12, cast_time: 1s, cooldown: 2s, spread: 15%}
patch_up: {kind: heal, range: 20, cost: 20, cast_time: 1.5s, cooldown: 4s, power: 6, priority: 3, when: ally.health < 60%}
hex: {kind: debuff, range: 15, cooldown: 15s, statuses: hexed, priority: 2, chance: 50%, when: target.casting}
war_chant:
  kind: buff
  cost: 20
  cooldown: 20s
  shape: circle
  radius: 15
  statuses: hastened
  priority: 1
  when: self.combat_time > 3s

club: {range: 3, cooldown: 2s, spread: 15%}
cleave: {range: 5, cast_time: 1s, cooldown: 8s, shape: cone, power: 1.5, priority: 1}
boulder:
  range: 25
  cast_time: 1s
  cooldown: [8s, 12s]
  projectile_speed: 12
  shape: circle
  radius: 3
  target: not_top
  when: self.attackers > 1
call_whelps:
  kind: summon
  cast_time: 1s
  cooldown: 40s
  summon: {kind: whelp, count: 2, lasts: 15s}
  priority: 2
  when: self.has(besieged) and self.minions == 0
roar:
  kind: control
  target: self
  cooldown: 25s
  shape: circle
  radius: 6
  statuses: terrified
  priority: 3
  when: self.has(enraged)
trample: {kind: dash, range: 25, cooldown: 20s, power: 1, target: farthest, priority: 2, when: after(roar)}

claw: {range: 4, cooldown: 2s, spread: 15%}
fire_breath: {range: 10, cast_time: 2s, cooldown: 12s, shape: cone, angle: 60, power: 2, statuses: burning, priority: 1}
eat_food: {kind: heal, amount: 20, cooldown: 10s, target: self}

# In the ruins.
longbow: {range: 16, cast_time: 600ms, cooldown: 3.5s, projectile_speed: 30, power: 3, spread: 15%}
shoulder: {cooldown: 8s, power: 0.5, stagger: 600ms, priority: 1, when: target.casting}
pounce: {range: 3, cooldown: [12s, 18s], knock_down: 1s, priority: 1, when: self.combat_time > 5s}
poultice: {kind: heal, range: 12, cast_time: 1s, cooldown: 4s, power: 7, priority: 1, target: needy_friend}
