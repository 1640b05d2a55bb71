warden: {faction: wardens, health: 1000000, damage: 10, run_speed: 5, footsteps: 10, skills: [arrow, sweep]}

red_fighter: &fighter
  faction: red
  health: 300
  damage: 8
  armour: 20
  run_speed: 4.5
  sight: 16
  hearing: 100%
  corpse: 1s
  graph: soldier
  skills: [strike, gash]
  loot: purse
  experience: 10
red_archer: &archer {<<: *fighter, health: 200, skills: [arrow]}
red_healer: &healer {<<: *fighter, health: 200, energy: 100, skills: [spark, mend]}
blue_fighter: {<<: *fighter, faction: blue}
blue_archer: {<<: *archer, faction: blue}
blue_healer: {<<: *healer, faction: blue}

red_raider: &raider {<<: *fighter, graph: raider, report_radius: 20, influence: true, caution: 4}
blue_raider: {<<: *raider, faction: blue}

rat: {faction: vermin, health: 60, damage: 2, run_speed: 4.5, sight: 16, corpse: 1s, graph: soldier, skills: [strike]}
wolf: {<<: *fighter, faction: vermin, health: 100}

stray: &stray {faction: herd, health: 50, walk_speed: 1.6, sight: 12, leash: 60, graph: stray, skills: [strike]}
cart:
  <<: *stray
  radius: 0.8
  walk_speed: 3
  vehicle: {mass: 400, thrust: 800, brakes: 1600, turn_rate: 90}

villager:
  faction: folk
  health: 60
  sight: 12
  graph: villager
  routine: graph
  skills: [strike]
  scenarios: [greeting]
