haven_exchange: &exchange
  sort: shop
  at: haven_station
  stock: {repair_kit: 100, shield_booster: 5, machinery: 20}
  till: 50000
  buys_anything: true
  restock: 6 game hours
refinery_store: {<<: *exchange, at: refinery, stock: {ore: 400, metal: 100, repair_kit: 20}}
terminus_exchange: {<<: *exchange, at: terminus_station, stock: {repair_kit: 50}, pays: 90%}
ore_hopper: {at: refinery, capacity: 60}
