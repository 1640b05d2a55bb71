prospectors:
  kind: miner
  size: 3
  entry: haven_station
  refill: 8 game hours
  haunts: [haven_field, refinery]
  stay: 10 game hours
  names: [Auger, Basalt, Cobalt, Dowser, Flint, Gneiss, Mattock, Nickel, Olivine, Pyrite]
  surnames: [II, III, IV, V, VI, VII]
freighters:
  kind: trader
  size: 3
  entry: haven_station
  refill: 6 game hours
  haunts: [haven_market, haven_station]
  stay: 10 game hours
  names: [Albatross, Bounty, Caravel, Dividend, Endeavour, Fair Wind, Halcyon, Margin, Petrel]
  surnames: [II, III, IV, V, VI, VII]
cadets:
  kind: cutter
  size: 1
  entry: haven_station
  refill: 12 game hours
  activity: dock
  names: [Alert, Bulwark, Constant, Dauntless, Sentinel]
  surnames: [II, III, IV, V, VI, VII]
