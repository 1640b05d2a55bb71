barriers:
  vault_grate: {at: [0, 0, -16.25], size: [2, 3, 0.3], open_when: vault_open}
places:
  aisle: {at: [0, 0, -9], size: [4, 2, 8]}
  vault: {at: [0, 0, -20], size: [8, 2, 6]}
portals:
  steps_up: {at: [0, 0, -1.5], to_map: bailey, to: [-7, 0, -18]}
spawns:
  wight: {at: [0, 0, -13], respawn: 10min}
