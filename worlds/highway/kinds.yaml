traveller: {faction: travellers, health: 200, damage: 10, run_speed: 5, skills: [staff]}

# A vehicle cruises at its walk_speed, and never goes faster than its run_speed.
ox_cart:
  health: 400
  graph: carrier
  radius: 1
  walk_speed: 2.5
  run_speed: 3.5
  vehicle: {mass: 1800, thrust: 1500, brakes: 2700, turn_rate: 40, turn_radius: 3, response: 500ms}

mail_coach:
  health: 300
  graph: carrier
  radius: 1
  walk_speed: 7
  run_speed: 9
  vehicle: {mass: 1100, thrust: 2200, brakes: 3800, turn_rate: 60, turn_radius: 4, grip: 4}

tinkers_wagon:
  health: 200
  graph: carter
  radius: 0.8
  walk_speed: 3
  run_speed: 5
  vehicle: {mass: 700, thrust: 900, brakes: 1600, turn_rate: 70, turn_radius: 2}

freighter:
  health: 2000
  graph: carrier
  radius: 40
  walk_speed: 80
  run_speed: 110
  vehicle: {mass: 4000000, thrust: 60000000, brakes: 80000000, turn_rate: 15, grip: 25, response: 1s}

clipper:
  health: 600
  graph: carrier
  radius: 20
  walk_speed: 200
  run_speed: 260
  vehicle: {mass: 300000, thrust: 15000000, brakes: 20000000, turn_rate: 35, grip: 50}

drake:
  faction: beasts
  health: 900
  damage: 6
  sight: 8
  graph: drake
  skills: [claw, tail_swipe]
