# A role with a `home` has a post for each person who starts with it, and a vacant post is filled
# again. Days are in schedules.csv and schedules.yaml. docs/society.md describes every key.

# Dwellings: a bed in a household. They are what keeps the vale's numbers up.
townsman: {home: town, dwelling: true, pool: [wanderers, sailors], talk: ashford_greeting}
portsman: {home: harbour, dwelling: true, pool: [sailors, wanderers], talk: saltmere_greeting}
crofter: {home: downs, dwelling: true, pool: wanderers, talk: weather}
town_child: &child
  home: town
  dwelling: true
  wait: 7 game days
  succession: [pool]
  pool: foundlings
  talk: childs_boast
port_child: {<<: *child, home: harbour}

# Memberships, which pass with the bed.
family: {}
housekeeper: {}
greybeard: {}
old_salt: {}
potboy: {}
stallhand: {}
net_mender: {}
militia: {wears: [quarterstaff]}
apprentice: {title: Apprentice, workplace: [smithy, bakery]}

# Nobody holds this. A quest locks people to its rows.
under_suspicion: {}

# Ashford. Unless a role says otherwise, its post goes to heirs, then kin, then deputies, then a pool.
innkeeper:
  home: town
  title: Innkeeper
  essential: true
  workplace: bar
  kind: villager
  heirs: [tom]
  deputies: [tavern_hand, alewife]
  pool: &any_wanderer [wanderers, sailors]
  patience: 1 game day
  carries: {cellar_key: 1}
  wears: [apron]
  shop: inn_cellar
  talk: inn_welcome
  vacant: inn_is_shut

# Five of them, two to a day.
tavern_hand: &hand
  home: town
  title: Tavern hand
  workplace: taproom
  on_shift: 2
  kind: villager
  pool: *any_wanderer
  wears: [apron]
  talk: hand_is_busy

mayor: {home: town, title: Mayor, rank: 5, protected: true, workplace: manor, wears: [chain_of_office], talk: mayors_speech}

# A guard steps up, and a sellsword takes the guard's place.
captain:
  home: town
  title: Captain of the guard
  essential: true
  rank: 2
  workplace: drill_yard
  kind: guard
  succession: [role, pool]
  deputies: [guard, warden]
  pool: *any_wanderer
  specialisation: warrior
  patience: 1 game day
  talk: captains_warning

guard: &soldier
  home: town
  title: Guard
  kind: guard
  succession: [pool]
  pool: *any_wanderer
  specialisation: warrior
  wears: [tabard]
  talk: move_along

warden: {<<: *soldier, title: Road warden, workplace: west_gate, on_shift: 3}

smith:
  home: town
  title: Smith
  essential: true
  workplace: smithy
  kind: villager
  deputies: [miner]
  pool: *any_wanderer
  patience: 1 game day
  wears: [apron, hammer]
  shop: smithy_rack
  talk: smiths_pitch
  vacant: forge_is_cold

baker:
  home: town
  title: Baker
  essential: true
  workplace: bakery
  kind: villager
  pool: *any_wanderer
  patience: 1 game day
  wears: [apron]
  shop: bread_shelf
  talk: shop_greeting
  vacant: shop_is_shut

priest:
  home: town
  title: Priest
  essential: true
  workplace: chancel
  succession: [heirs, pool]
  pool: *any_wanderer
  specialisation: mage
  wait: 12 game hours # for the funeral
  patience: 1 game day
  carries: {psalter: 1}
  range: 12
  talk: blessing

merchant: {home: town, title: Merchant, workplace: market, kind: merchant, pool: *any_wanderer, talk: shop_greeting}
farmer: &trade {home: town, title: Farmer, workplace: [field, west_field], kind: villager, pool: *any_wanderer, wears: [hoe], talk: weather}
miner: {<<: *trade, title: Miner, workplace: mine, wears: [pick], talk: miners_rumour}
carter: {<<: *trade, title: Carter, workplace: market, wears: [], carries: {cloth: 5}, talk: road_news}
sweeper: {<<: *trade, title: Sweeper, workplace: [market, green], wears: [broom], talk: sweepers_rumour}
alewife: {<<: *trade, title: Alewife, workplace: alehouse, wears: [apron], talk: hand_is_busy}
teacher: {home: town, title: Teacher, workplace: school, succession: [pool], pool: wanderers, specialisation: mage}

# Saltmere
landlord:
  home: harbour
  title: Landlord
  essential: true
  workplace: anchor_bar
  kind: villager
  deputies: [deck_hand]
  pool: &any_sailor [sailors, wanderers]
  patience: 1 game day
  wears: [apron]
  shop: anchor_cellar
  talk: inn_welcome
  vacant: inn_is_shut

deck_hand: {<<: *hand, home: harbour, workplace: anchor_taproom, pool: *any_sailor}

harbourmaster:
  home: harbour
  title: Harbourmaster
  essential: true
  rank: 3
  workplace: customs_house
  kind: villager
  deputies: [docker]
  pool: *any_sailor
  patience: 1 game day
  talk: harbour_dues

apothecary:
  home: harbour
  title: Apothecary
  essential: true
  workplace: apothecary
  succession: [pool]
  pool: *any_sailor
  specialisation: mage
  patience: 1 game day
  shop: apothecarys_shelf
  talk: shop_greeting
  vacant: shop_is_shut

pawnbroker:
  home: harbour
  title: Pawnbroker
  workplace: pawnshop
  succession: [pool]
  pool: *any_sailor
  specialisation: thief
  shop: pawnshop_counter
  talk: no_questions
  vacant: shop_is_shut

librarian: {home: harbour, title: Librarian, workplace: reading_room, talk: dragon_lore}
watchman: {<<: *soldier, home: harbour, title: Watchman, workplace: [watch_house, quay], on_shift: 2, pool: *any_sailor}
fisher: &sea_trade {home: harbour, title: Fisher, workplace: [north_pier, south_pier], kind: villager, pool: *any_sailor, carries: {net: 1}, talk: weather}
fishmonger: {<<: *sea_trade, title: Fishmonger, workplace: fish_market, carries: {herring: 6}, shop: fish_stall, range: 15, talk: shop_greeting}
docker: {<<: *sea_trade, title: Docker, workplace: [quay, warehouse], carries: {}}
salter: {<<: *sea_trade, title: Salt carrier, workplace: warehouse, carries: {salt: 10}, talk: road_news}
pilgrim_guide: {<<: *sea_trade, title: Pilgrims' guide, workplace: sea_shrine, carries: {}, talk: road_news}

# The downs
hosteller:
  home: downs
  title: Host of the Halfway House
  essential: true
  workplace: roadhouse_bar
  kind: villager
  pool: *any_wanderer
  patience: 1 game day
  wears: [apron]
  shop: roadhouse_larder
  talk: inn_welcome
  vacant: inn_is_shut

shepherd: {home: downs, title: Shepherd, workplace: pasture, kind: villager, pool: wanderers, talk: shepherds_rumour}
ploughman: {home: downs, title: Ploughman, workplace: west_field, kind: villager, pool: wanderers, wears: [hoe]}

# The Ember Circle, which worships the dragon. Whoever moves into a member's bed is drawn in too.
cultist:
  secret: true
  title: Of the Ember Circle
  cover: pray
  carries: {red_candle: 1}
  wears: [ash_robe]
  talk: cultists_plea

# Watching never gives its leader away: only ale does. See commands/ply.lua.
hierophant:
  home: town
  secret: true
  title: Voice of the Ember
  cover: pray
  group: circle
  uncover_within: 0
  succession: [role]
  deputies: [cultist]
  retry: 3 game days
  talk: hierophants_threat
