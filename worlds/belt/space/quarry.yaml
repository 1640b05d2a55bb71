# Ore, a refinery, and claim jumpers on the richest field.
size: [40000, 16000, 40000]
cell: 4000
view: 6000

places:
  refinery:
    at: [6000, 0, 2000]
    radius: 700
    spots:
      berth: [[400, 0, 0], [-400, 0, 0], [0, 0, 400], [0, 0, -400], [0, 400, 0], [0, -400, 0], [300, 300, 300], [-300, -300, -300]]
  near_field: {at: [0, 3000, 9000], radius: 2000}
  deep_field: {at: [-4000, -4500, -8000], radius: 2000}
  rich_field: {at: [-13000, 2000, 3000], radius: 1500}

portals:
  haven_gate: {at: [16000, -1000, 0], to_map: haven, to: [-15500, 1500, 0]}

spawns:
  quarry_patrol: {at: [6000, 1200, 2000]}
  claim_jumper: {at: [-14500, 3000, 4500], spread: 500}

routes:
  quarry_beat:
    through: [[6000, 1200, 2000], [0, 3000, 7000], [-12000, 2500, 3500], [-4000, -3500, -6000]]
