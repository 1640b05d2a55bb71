# A walled town with an inn, and the wilds beyond its gate. docs/content.md describes every key.
format: 1
name: vale
seed: 1

calendar:
  day: 48min
  start: "08:00"

maps:
  folder: maps
  cell: 32
  view: 40

sectors:
  town: [town, inn]
  wilds: [wilds]

players:
  kind: adventurer
  kinds: [knight, cleric, ranger]
  start: square
  starts: [square, taproom]
  experience: {levels: 10, first: 100, growth: 40%}
  linger: 20s
  respawn_after: 5s
  respawn_at: [square]
  respawn_health: 75%
  respawn_status: shaken
  death_costs: 10%
  chat:
    say: {range: 25}
  party: {size: 5}
  fields:
    wishes: {type: integer}
    favour: {type: integer, secret: true}
