# A dungeon of 3D geometry. docs/levels.md describes its files.
format: 1
name: keep
seed: 1

calendar: {day: 48min, start: "08:00"}

sectors:
  keep: [bailey, crypt]

players:
  kind: delver
  start: shrine
