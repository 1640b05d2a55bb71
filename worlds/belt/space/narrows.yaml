# The long lane between the two stations. The pirates' prowl crosses it, and the patrol's beat.
size: [56000, 16000, 32000]
cell: 4000
view: 6000

places:
  midway_beacon: {at: [0, 0, 0], radius: 400}
  pirate_den: {at: [6000, -5500, 12000], radius: 900}

portals:
  haven_gate: {at: [-26000, 0, 0], to_map: haven, to: [15500, -2000, 3000]}
  terminus_gate: {at: [26000, 0, 0], to_map: terminus, to: [-12500, 1000, -4000]}

spawns:
  narrows_patrol: {at: [-20000, 500, 0]}
  pirate_wing: {at: [6000, -5500, 12000]}
  den_guard: {at: [6000, -5500, 12000], spread: 500, of: pirate, count: 2, respawn: 5min}

routes:
  lane:
    through: [[-22000, 500, 0], [22000, 500, 0]]
    closed: false
  prowl:
    through: [[6000, -5500, 12000], [-9000, -3000, 10000], [-4000, -1000, 1000], [9000, 4000, 9000]]
