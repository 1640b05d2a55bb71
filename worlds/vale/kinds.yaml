# A kind's first skill is its basic attack. Speeds are in metres a second.
adventurer:
  faction: players
  health: 150
  health_per_level: 20
  damage: 12
  damage_per_level: 2
  healing: 3%
  run_speed: 5
  footsteps: 10
  skills: [strike, bolt]
  carries: {coin: 60, potion: 3}
  wears: [walking_boots]
  drops_money: 10%

# People. Lives are short, so that a year shows the vale refilling itself.
villager: &villager
  faction: townsfolk
  health: 60
  damage: 3
  graph: townsfolk
  routine: light
  skills: [strike]
  shortest_life: 5 game days
  longest_life: 1000 game days

youth: {<<: *villager, health: 50, shortest_life: 100 game days, longest_life: 2500 game days}
elder: {<<: *villager, health: 40, walk_speed: 1.1, succeeds: false, longest_life: 500 game days}
child: {<<: *villager, health: 25, damage: 1, succeeds: false, longest_life: 5000 game days}

# With no graph he keeps his schedule, and heeds nothing.
hermit: {faction: townsfolk, health: 40, protected: true}

merchant:
  <<: *villager
  carries: {cloth: 8, coin: 25}

wanderer: &wanderer
  <<: *villager
  health: 70
  walk_speed: 1.6
  scenarios: [take_fright]
  far_flee_below: 50% # as that scenario has them do near a player

sailor: {<<: *wanderer, health: 80}
sellsword: {<<: *wanderer, specialisation: warrior, health: 160, damage: 12}
hedge_mage: {<<: *wanderer, specialisation: mage, health: 55, damage: 6, skills: [spark]}
cutpurse: {<<: *wanderer, specialisation: thief, dodge: 20, carries: {coin: 15}}

guard:
  <<: *villager
  faction: watch
  health: 400
  damage: 20
  run_speed: 5.5
  leash: 45
  graph: guard
  routine: graph
  scenarios: [call_for_help, name_the_murderer]

wolf:
  faction: wild
  health: 60
  damage: 5
  walk_speed: 1.8
  run_speed: 5.5
  sight: 14
  areas: [ground] # and so never safe ground
  graph: wolf
  skills: [bite, maul]
  loot: beast
  experience: 25

boar:
  faction: grazers
  health: 80
  damage: 4
  walk_speed: 1
  sight: 8
  leash: 20
  areas: [ground]
  graph: boar
  skills: [bite]
  loot: beast
  experience: 20

hare:
  faction: timid
  health: 10
  run_speed: 4.5
  sight: 6
  areas: [ground]
  graph: hare
  experience: 2

bandit:
  faction: wild
  health: 90
  damage: 7
  healing: 2%
  run_speed: 4.5
  sight: 16
  areas: [ground]
  graph: bandit
  skills: [strike, crossbow]
  loot: bandit
  experience: 40

# Players who do better together than alone.
knight:
  faction: players
  health: 200
  health_per_level: 30
  damage: 9
  damage_per_level: 1.5
  armour: 40
  shield: 30
  energy: 100
  healing: 3%
  run_speed: 5
  footsteps: 10
  skills: [slash, taunt, bash, sweep, rush]
  carries: {coin: 60, potion: 3}

cleric:
  faction: players
  health: 120
  health_per_level: 15
  damage: 8
  damage_per_level: 1.5
  energy: 120
  healing: 3%
  run_speed: 5
  footsteps: 10
  skills: [smite, mend, renew, ward, cleanse, prayer]
  carries: {coin: 60, potion: 3}

ranger:
  faction: players
  health: 120
  health_per_level: 15
  damage: 13
  damage_per_level: 3
  energy: 100
  dodge: 10
  finesse: 15
  healing: 3%
  run_speed: 5
  footsteps: 10
  skills: [arrow, pierce, volley, entangle, sneak, feign_death, misdirect]
  carries: {coin: 60, potion: 3}

# Near the gate. Neither starts a fight.
deer: {faction: timid, temper: timid, health: 30, run_speed: 6, sight: 8, graph: monster, experience: 5}

elk: &elk
  faction: wild
  temper: passive
  health: 110
  damage: 5
  run_speed: 4.5
  leash: 20
  graph: monster
  skills: [strike]
  loot: beast
  experience: 25

white_elk: {<<: *elk, level: 3, health: 220, damage: 8, experience: 150}

# Beyond the pond.
lake_serpent:
  faction: wild
  level: 3
  health: 240
  damage: 8
  areas: [water]
  graph: monster
  skills: [water_jet, tail_slap]
  experience: 90

badger: {faction: wild, level: 2, health: 120, damage: 5, sight: 6, graph: homebody, skills: [bite], loot: beast, experience: 30}

lurker: {faction: wild, level: 2, health: 120, damage: 6, sight: 8, graph: lurker, skills: [bite, vanish], experience: 35}

bear: {faction: wild, level: 3, health: 320, damage: 10, sight: 8, graph: bear, skills: [bite], loot: beast, experience: 70}

spider:
  faction: wild
  level: 2
  health: 90
  damage: 5
  sight: 10
  threat_decay: 5%
  graph: monster
  skills: [bite, venom, web, hatch]
  immune: [poisoned, webbed]
  experience: 40

spiderling: {faction: wild, health: 12, damage: 2, run_speed: 5.5, graph: monster, skills: [bite]}

troll: {faction: wild, level: 3, health: 300, damage: 9, sight: 10, graph: monster, skills: [strike, regrow, harden], loot: purse, experience: 100}

# The far east, which needs a party.
goblin: &goblin
  faction: goblins
  level: 3
  health: 130
  damage: 6
  walk_speed: 1.6
  run_speed: 4.5
  sight: 10
  graph: monster
  skills: [strike]
  loot: purse
  experience: 45

goblin_sergeant: {<<: *goblin, level: 4, health: 200, armour: 20, shield: 40, loot: bandit, experience: 80}
goblin_shaman: {<<: *goblin, health: 90, energy: 100, skills: [spark, patch_up, hex, war_chant]}
goblin_lookout: {<<: *goblin, health: 70, run_speed: 5.5, graph: lookout}

ogre:
  faction: goblins
  level: 6
  health: 2600
  damage: 34
  healing: 5%
  run_speed: 4.5
  sight: 10
  helps: false
  graph: ogre
  skills: [club, cleave, boulder, call_whelps, roar, trample]
  immune: [stunned, feared, knock_back]
  corpse: 30s
  loot: bandit
  experience: 1200

whelp: {faction: goblins, level: 3, health: 50, damage: 4, run_speed: 5, graph: monster, skills: [bite]}

# The downs and the crag. These prey on the vale's people too, watched or not.
highwayman:
  faction: raiders
  level: 2
  health: 150
  damage: 10
  sight: 10
  graph: monster
  skills: [crossbow]
  loot: bandit
  experience: 60

crag_wolf: {faction: raiders, level: 2, health: 70, damage: 5, run_speed: 5.5, sight: 8, graph: monster, skills: [bite, maul], loot: beast, experience: 40}

dragon:
  faction: dragon
  level: 10
  health: 9000
  damage: 60
  armour: 60
  healing: 5%
  run_speed: 6
  sight: 12
  leash: 40
  areas: [ground, safe] # no wall keeps it out
  helps: false
  graph: dragon
  skills: [claw, fire_breath, tail_slap]
  immune: [stunned, feared, knock_back]
  corpse: 2min
  loot: hoard
  experience: 6000

# The ruins, through the arch in the wilds' north-west corner. What these do has no far form.
bandit_sentry:
  faction: brigands
  health: 90
  damage: 7
  sight: 14
  view_angle: 110
  hearing: 100%
  memory: 20s
  far_fights: false
  graph: sentry
  skills: [strike]
  loot: bandit
  experience: 40

# Deserters are the bandits' equals in all but wit. Only a scene brings them, to measure that.
deserter_fighter: &deserter_fighter
  faction: deserters
  level: 2
  health: 130
  damage: 9
  run_speed: 4.5
  sight: 18
  leash: 35
  far_fights: false
  graph: monster
  skills: [strike, shoulder]
  loot: bandit
  experience: 50

deserter_archer: &deserter_archer {<<: *deserter_fighter, health: 80, skills: [longbow]}

bandit_fighter:
  <<: *deserter_fighter
  faction: brigands
  hearing: 100%
  report_radius: 20
  influence: true
  caution: 4
  graph: bandit_fighter

bandit_archer:
  <<: *deserter_archer
  faction: brigands
  hearing: 100%
  report_radius: 20
  influence: true
  caution: 4
  graph: bandit_archer

grey_wolf:
  faction: wild
  health: 70
  damage: 4
  walk_speed: 1.8
  run_speed: 5.5
  sight: 12
  hearing: 150%
  far_fights: false
  graph: pack_wolf
  skills: [bite, pounce]
  loot: beast
  experience: 30

# Companions, who wait in the square. Nothing kills them.
shieldbearer: &shieldbearer
  faction: townsfolk
  level: 3
  health: 260
  damage: 9
  run_speed: 5.5
  protected: true
  recruitable: true
  succeeds: false
  far_fights: false
  graph: companion
  skills: [slash, taunt]

herbalist: {<<: *shieldbearer, health: 140, damage: 6, skills: [spark, poultice]}
