# What a player or a monster is. A spawn on a map names one of these.
adventurer:
  faction: players
  health: 200
  damage: 12
  healing: 3%
  run_speed: 5
  skills: [strike, bolt]

wolf:
  faction: monsters
  health: 36
  damage: 4
  sight: 8
  graph: monster
  skills: [strike]
