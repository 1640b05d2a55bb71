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
