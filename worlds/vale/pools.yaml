# Those who roam until a post or a bed falls vacant. Each pool enters at an edge of the world.
wanderers:
  kind: {wanderer: 5, sellsword: 2, hedge_mage: 1, cutpurse: 1}
  size: 18
  entry: south_road
  refill: 12 game hours
  haunts: [common_room, taproom, alehouse, anchor_taproom, camp]
  stay: 14 game hours
  activity: drink
  names: [Alder, Bryony, Corwin, Dunna, Elric, Fenn, Gorse, Hazel, Ivo, Juniper, Kestrel, Linnet]
  surnames: [Farwalker, Lackland, Longshanks, Newcome, Outlander, Southey, Strange, Wayfare]

sailors:
  kind: {sailor: 5, sellsword: 1, hedge_mage: 1, cutpurse: 1}
  size: 10
  entry: ferry_stage
  refill: 1 game day
  haunts: [anchor_taproom, common_room]
  stay: 20 game hours
  activity: dice
  names: [Anders, Brisa, Cato, Dagny, Eskil, Freya, Ilse, Joao, Luz, Marek, Noor, Oyvind, Sanna]
  surnames: [Farshore, Leeward, Northman, Overseas, Seaborn, Windlass]

# They wait at the almshouse for a family with an empty bed.
foundlings:
  kind: child
  size: 3
  entry: south_road
  refill: 4 game days
  haunts: [almshouse]
  activity: play
  names: [Button, Cricket, Dot, Jay, Mouse, Penny, Sparrow, Tuppence]
  surnames: [Foundling]
