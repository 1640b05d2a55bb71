format: 1
name: starter

calendar:
  day: 48min
  start: "08:00"

players:
  kind: adventurer
  start: camp # a place in maps/meadow.tmx
  respawn_after: 5s
