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
  start: square
  respawn_after: 5s
