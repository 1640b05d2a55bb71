size: [12000, 4000, 12000]
places:
  beacon: {at: [4000, 600, 0], radius: 400}
portals:
  star_gate: {at: [0, 0, 0], to_map: meadow, to: [56, 0, 34]}
spawns:
  freighters: {at: [-1200, 0, -3500]}
  clipper: {at: [-2700, -300, -2600]}
routes:
  shipping_lane:
    through:
      - [0, 0, -3600]
      - [2800, 400, -2700]
      - [4000, 600, 0]
      - [2600, 300, 2900]
      - [0, 0, 3300]
      - [-2900, -500, 2700]
      - [-4000, -700, 0]
      - [-2700, -300, -2600]
