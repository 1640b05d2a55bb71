# Everyone whom people.csv does not name. `one_of` deals its roles out house by house, so a role that
# is listed twice gets twice the holders.

# Ashford
mill_lane:
  homes:
    [mill_lane_1, mill_lane_2, mill_lane_3, mill_lane_4, mill_lane_5, mill_lane_6,
     mill_lane_7, mill_lane_8, mill_lane_9, mill_lane_10, mill_lane_11, mill_lane_12,
     mill_lane_13, mill_lane_14, mill_lane_15, mill_lane_16, mill_lane_17, mill_lane_18]
  roles: [family]
  names: &ashford_names
    [Agnes, Alice, Avice, Cecily, Colin, Edith, Emma, Giles, Godwin, Hamo, Hugh, Ida, Joan, Lettice,
     Mabel, Martin, Milo, Odo, Piers, Ralph, Rohese, Sibyl, Simon, Wat]
  surnames: &ashford_surnames
    [Barley, Brook, Cobb, Dale, Fallow, Garner, Hay, Hedge, Lea, Marl, Miller, Oakes, Rye, Sheaf,
     Stile, Thatcher, Thorn, Weaver, Wheeler, Wold]
  members:
    head:
      kind: villager
      roles: [townsman]
      one_of: [farmer, tavern_hand, farmer, carter]
    spouse: &ashford_spouse {kind: villager, chance: 85%, roles: [townsman, housekeeper]}
    elder: &ashford_elder {kind: elder, chance: 30%, roles: [townsman, greybeard]}
    youth: &ashford_youth {kind: youth, chance: 40%, roles: [townsman, militia]}
    child: &ashford_child
      kind: child
      count: [0, 2]
      roles: [town_child]
      names: &childrens_names [Bee, Dob, Midge, Moll, Nan, Pip, Robin, Sprat, Tib, Wren]

chapel_row:
  homes:
    [chapel_row_1, chapel_row_2, chapel_row_3, chapel_row_4, chapel_row_5, chapel_row_6,
     chapel_row_7, chapel_row_8, chapel_row_9, chapel_row_10, chapel_row_11, chapel_row_12]
  roles: [family]
  names: *ashford_names
  surnames: *ashford_surnames
  members:
    head:
      kind: villager
      roles: [townsman]
      one_of: [miner, sweeper, miner, alewife, miner, teacher]
    spouse: *ashford_spouse
    elder: *ashford_elder
    youth: *ashford_youth
    child: *ashford_child

# The far end of Chapel Row keeps itself to itself.
row_end:
  homes: [chapel_row_13, chapel_row_14, chapel_row_15]
  roles: [townsman, family, cultist]
  names: *ashford_names
  surnames: [Ember, Sallow, Vesper]
  temperament: [pious, homely]
  members:
    head: {kind: villager, roles: [farmer]}
    spouse: {kind: villager, roles: [housekeeper]}

wardens:
  homes: [chapel_row_16, chapel_row_17, chapel_row_18]
  roles: [family]
  names: *ashford_names
  surnames: [Bowyer, Marshal, Ward]
  members:
    head: {kind: guard, count: 2, roles: [warden, townsman], temperament: restless}
    child: *ashford_child

# Three widows share the almshouse, and nothing seems able to carry them off.
almshouse:
  homes: [almshouse]
  count: 3
  surnames: [Evergreen, Flint, Yew]
  members:
    widow: {kind: elder, names: [Widow], roles: [townsman, family, greybeard], protected: true}

# Saltmere
net_row:
  homes:
    [net_row_1, net_row_2, net_row_3, net_row_4, net_row_5, net_row_6,
     net_row_7, net_row_8, net_row_9, net_row_10, net_row_11, net_row_12,
     net_row_13, net_row_14, net_row_15, net_row_16, net_row_17, net_row_18]
  roles: [family]
  names: &saltmere_names
    [Ansa, Bran, Carys, Davy, Elowen, Finn, Gwen, Hew, Inga, Jory, Kensa, Lowen, Maren, Morwen, Nye,
     Orla, Pasco, Runa, Sten, Tegan, Ulf, Wenlo]
  surnames: &saltmere_surnames
    [Brine, Cable, Cockle, Dory, Gull, Haddock, Hawser, Keel, Kelp, Ling, Mussel, Oakum, Pollock,
     Reef, Shoal, Skerry, Spar, Tern, Tiller, Wrack]
  members:
    head:
      kind: villager
      roles: [portsman]
      one_of: [fisher, deck_hand, fisher, fishmonger]
    spouse: &saltmere_spouse {kind: villager, chance: 85%, roles: [portsman, housekeeper]}
    elder: &saltmere_elder {kind: elder, chance: 30%, roles: [portsman, old_salt]}
    youth: &saltmere_youth {kind: youth, chance: 40%, roles: [portsman, net_mender]}
    child: &saltmere_child {kind: child, count: [0, 3], roles: [port_child], names: *childrens_names}

salt_street:
  homes:
    [salt_street_1, salt_street_2, salt_street_3, salt_street_4, salt_street_5, salt_street_6,
     salt_street_7, salt_street_8, salt_street_9, salt_street_10, salt_street_11, salt_street_12,
     salt_street_13, salt_street_14, salt_street_15]
  roles: [family]
  names: *saltmere_names
  surnames: *saltmere_surnames
  members:
    head:
      kind: villager
      roles: [portsman]
      one_of: [docker, docker, salter, docker, pilgrim_guide]
    spouse: *saltmere_spouse
    elder: *saltmere_elder
    youth: *saltmere_youth
    child: *saltmere_child

watch_families:
  homes: [salt_street_16, salt_street_17, salt_street_18]
  roles: [family]
  names: *saltmere_names
  surnames: [Beacon, Lantern, Pike]
  members:
    head: {kind: guard, count: 2, roles: [watchman, portsman]}
    child: *saltmere_child

# The downs
crofts:
  homes: [croft_1, croft_2, croft_3, croft_4, croft_5, croft_6]
  roles: [crofter, family]
  names: *ashford_names
  surnames: [Crook, Down, Fleece, Fold, Heather, Tupp]
  members:
    head: {kind: villager, one_of: [shepherd, ploughman]}
    hand: {kind: [villager, youth], count: [1, 2], roles: [housekeeper]}
