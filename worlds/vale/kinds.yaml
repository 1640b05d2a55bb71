# A kind's first skill is its basic attack. Speeds are in metres a second.
adventurer:
  faction: players
  health: 150
  damage: 12
  healing: 3%
  run_speed: 5
  skills: [strike, bolt]
  carries: {coin: 60, potion: 3}
  wears: [walking_boots]
  drops_money: 10%

villager: &villager
  faction: townsfolk
  health: 60
  damage: 3
  graph: townsfolk
  skills: [strike]
  shortest_life: 40 game days
  longest_life: 120 game days

merchant:
  <<: *villager
  carries: {cloth: 8, coin: 25}

wanderer:
  <<: *villager
  health: 70
  walk_speed: 1.6
  scenarios: [take_fright]

guard:
  <<: *villager
  faction: watch
  health: 400
  damage: 20
  run_speed: 5.5
  leash: 45
  graph: guard
  scenarios: [call_for_help]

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
