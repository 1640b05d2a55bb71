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
  wilds: [wilds, ruins]
  downs: [downs, roadhouse]
  harbour: [harbour, anchor, library] # Saltmere
  crag: [crag]

# What people see, remember and pass on. docs/knowledge.md describes every key.
knowledge:
  rounds: 30 game minutes
  memory: 4 game days
  unaware: [sleep]
  guards: [guard, captain, warden, watchman]
  lines:
    was_at: was_at
    was_abroad: was_abroad
    was_asleep: was_asleep
    saw: saw
    saw_many: saw_many
    saw_nobody: saw_nobody
    forgot: forgot
    saw_killing: saw_killing
    heard_of_killing: heard_of_killing
    knows_of_body: knows_of_body
    no_news: no_news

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
