# Four sectors of open space. docs/belt.md is a tour, and docs/space.md describes the maps' keys.
format: 1
name: belt
seed: 1

# A game hour is two minutes, in which a freighter cruises 18 km.
calendar: {day: 48min, start: "08:00"}

schedules: {stagger: 40 game minutes, spots: 24}

languages: [en, de]

# Tasks raise the first two, and a scenario the third.
scenarios:
  events: [undocked, docked, mayday]
  world_wide: [mayday]

# What every ship starts from.
combat:
  sight: 3000
  sight_per_level: 0
  tracking: 6000
  ally_sight: 5000
  help_radius: 3000
  leash: 9000
  chase_beyond: 4000
  evade_for: 60s
  melee_range: 150

items:
  reach: 800
  trade_reach: 800
  share_range: 5000

players:
  kind: pilot
  start: haven_station
  starts: [haven_station, terminus_station]
  respawn_at: [haven_station, terminus_station]
  experience: {levels: 10, first: 200, growth: 40%}
  chat:
    say: {range: 5000}
