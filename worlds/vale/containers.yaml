general_store:
  sort: shop
  at: square
  stock: {potion: 200, sword: 10, leather_armour: 10}
  till: 2000
  buys_anything: true
  restock: 2 game hours

# Just beyond the gate. It is dearer than the town, and pays better for pelts.
trappers_stall:
  sort: shop
  at: {map: wilds, x: 5, z: 48}
  stock: {potion: 100}
  charges: 125%
  till: 500
  buys: [pelt]
  pays: 100%
  restock: 2 game hours

alms_chest:
  at: well
  stock: {potion: 1}
  loot: purse
  restock: 6 game hours

# roles.yaml gives each of these a keeper. It is open while they are at work, and its stock and till
# pass to their successor.
inn_cellar: &cellar
  sort: shop
  at: bar
  stock: {ale: 60, bread: 20}
  till: 200
  restock: 1 game day
anchor_cellar: {<<: *cellar, at: anchor_bar, stock: {ale: 80, herring: 30}}
roadhouse_larder: {<<: *cellar, at: roadhouse_bar, charges: 150%}
bread_shelf: {<<: *cellar, at: bakery, stock: {bread: 80}}
fish_stall: {<<: *cellar, at: fish_market, stock: {herring: 120, salt: 40}}
apothecarys_shelf: {<<: *cellar, at: apothecary, stock: {potion: 60}, charges: 75%}
smithy_rack: {sort: shop, at: smithy, stock: {sword: 6}, charges: 90%, till: 1500, buys: [sword, dragon_scale], restock: 7 game days}
pawnshop_counter: {sort: shop, at: pawnshop, till: 800, buys_anything: true, pays: 60%, restock: 7 game days}
