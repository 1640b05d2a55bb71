# Two towns, the downs between them, the wilds and a dragon's crag. docs/vale.md is a tour, and
# docs/content.md describes every key.
format: 1
name: vale
seed: 1
languages: [en, de]

calendar:
  day: 48min
  start: "08:00"
  weekdays: [Monday, Tuesday, Wednesday, Thursday, Friday, Marketday, Restday]
  months:
    {Thaw: 45, Sowing: 46, Blossom: 46, Haying: 46, Harvest: 46, Leaffall: 45, Frost: 45, Yule: 46}

# A game hour is two minutes, in which a villager walks 168 m.
schedules:
  stagger: 20 game minutes
  spots: 80
  off_road_cost: 3
  patience: 8s

maps:
  folder: maps
  cell: 32
  view: 40

sectors:
  town: [town, inn, lanes, chapel, undercroft] # Ashford
  wilds: [wilds]
  downs: [downs, roadhouse]
  harbour: [harbour, anchor, library] # Saltmere
  crag: [crag]

ledger:
  keep_kinds: [dragon, ogre]

players:
  kind: adventurer
  kinds: [knight, cleric, ranger]
  start: square
  starts: [square, taproom]
  experience: {levels: 10, first: 100, growth: 40%}
  linger: 20s
  caps: {crag: 40} # so that the dragon is not simply swamped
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
