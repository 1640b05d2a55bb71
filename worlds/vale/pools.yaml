wanderers:
  kind: wanderer
  size: 6
  entry: camp
  refill: 8 game hours
  haunts: [taproom, market, camp]
  stay: 3 game hours
  activity: rest
  names: [Alder, Bryony, Corwin, Dunna, Elric, Fenn, Gorse, Hazel, Ivo, Juniper, Kestrel, Linnet]
