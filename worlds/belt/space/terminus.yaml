# The far end of the trade route, where ore sells best.
size: [30000, 10000, 30000]
cell: 4000
view: 6000

places:
  terminus_station:
    at: [3000, 0, 3000]
    radius: 600
    spots:
      berth: [[350, 0, 0], [-350, 0, 0], [0, 0, 350], [0, 0, -350], [0, 350, 0], [0, -350, 0]]
  wreck_field: {at: [8000, 2500, -9000], radius: 1500}

portals:
  narrows_gate: {at: [-13000, 1000, -4000], to_map: narrows, to: [25500, 0, 0]}

spawns:
  terminus_patrol: {at: [3000, 1200, 3000]}
  wrecker: {at: [8000, 2500, -9000], spread: 800, of: pirate, respawn: 10min}

routes:
  terminus_beat:
    through: [[3000, 1200, 3000], [-11000, 1000, -3000], [-2000, -1500, 8000]]
