# A ship cruises at its walk_speed, and fights and flees at its run_speed.
pilot:
  faction: pilots
  health: 600
  health_per_level: 40
  shield: 500
  shield_regain: 5%
  shield_delay: 8s
  energy: 100
  damage: 40
  damage_per_level: 3
  run_speed: 320
  skills: [cannon, missile, afterburner]
  capacity: 40
  carries: {credits: 2000, ore: 10, repair_kit: 2}
  drops_money: 10%
  drops_items: 50%

miner: &civilian
  faction: civilians
  temper: passive
  health: 500
  shield: 400
  shield_regain: 5%
  shield_delay: 8s
  damage: 14
  walk_speed: 120
  run_speed: 240
  corpse: 10s
  graph: civilian
  routine: light
  skills: [mining_laser]
  capacity: 60
  carries: {credits: 150}
  talk_range: 2000
  scenarios: [call_for_help, mayday, greeting, rumour]

trader:
  <<: *civilian
  health: 800
  shield: 1000
  damage: 16
  walk_speed: 150
  run_speed: 260
  skills: [turret]
  carries: {credits: 1200, machinery: 4}

patrol: &fighter
  faction: patrol
  health: 700
  shield: 600
  shield_regain: 5%
  shield_delay: 8s
  damage: 26
  walk_speed: 180
  run_speed: 340
  corpse: 10s
  graph: fighter
  skills: [cannon, ion_bolt]
  scenarios: [call_for_help, relay]

cutter: {<<: *fighter, graph: cutter}

pirate: &pirate
  <<: *fighter
  faction: pirates
  health: 550
  shield: 400
  damage: 24
  walk_speed: 160
  run_speed: 300
  skills: [cannon, rocket]
  loot: plunder
  experience: 80
  scenarios: [shakedown]

claim_jumper:
  <<: *pirate
  faction: claim_jumpers
  damage: 14
  leash: 4000
  skills: [mining_laser]
  experience: 40
  scenarios: []
