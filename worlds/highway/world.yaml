# A ring road for carts, a shipping lane in open space, and a drake whose animations decide where its
# blows land. docs/vehicles.md and docs/tuning.md describe the keys.
format: 1
name: highway
seed: 1

calendar: {day: 48min, start: "08:00"}

players:
  kind: traveller
  start: {map: meadow, x: 56, z: 34}
