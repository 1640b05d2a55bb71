# The home sector. The patrol keeps it quiet.
size: [40000, 12000, 40000]
cell: 4000
view: 6000

places:
  haven_station:
    at: [0, 0, 0]
    radius: 600
    spots:
      berth: [[300, 200, 0], [-300, 200, 0], [0, 200, 300], [0, 200, -300], [300, -200, 0], [-300, -200, 0], [0, -200, 300], [0, -200, -300]]
  haven_market: {at: [2500, 900, -1500], radius: 500}
  haven_field: {at: [-7000, -2500, 9000], radius: 1800}

portals:
  quarry_gate: {at: [-16000, 1500, 0], to_map: quarry, to: [15500, -1000, 0]}
  narrows_gate: {at: [16000, -2000, 3000], to_map: narrows, to: [-25500, 0, 0]}

spawns:
  haven_patrol: {at: [0, 1500, 2000]}

routes:
  haven_beat:
    through: [[0, 1500, 2000], [14000, -1500, 3000], [2000, 2000, -4000], [-14000, 1500, 0], [-7000, -1000, 7000]]
