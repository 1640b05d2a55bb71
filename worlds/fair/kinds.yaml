visitor: {faction: visitors, health: 5000, run_speed: 5}

stroller: &fairgoer {faction: fairgoers, leash: 100, graph: stroll}
queuer: {<<: *fairgoer, graph: queue}
dancer: {<<: *fairgoer, graph: dance}
# The crowd parts for her.
mayor: {<<: *fairgoer, graph: stroll, right_of_way: 10}

hound: {faction: hounds, damage: 1, skills: [bite], graph: hound}

airship:
  faction: fairgoers
  radius: 30
  walk_speed: 100
  run_speed: 200
  leash: 5000
  graph: fly_past
