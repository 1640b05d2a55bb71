sizes:
  - {radius: 0.4, height: 1.8}
  - {radius: 1, height: 3} # the ogre, whom the postern does not admit
surfaces: {cobbles: road, water: water, railing: low}
areas:
  sanctuary: {kind: safe, at: [-14, 0, 19], size: [10, 2, 8]}
links:
  gap_in_the_railing: {from: [7, 4, -12.8], to: [7, 0, -10.5], one_way: true, max_radius: 0.4}
  tower_ladder: {from: [-13.3, 0, 4], to: [-14.8, 5, 4], max_radius: 0.4}
barriers:
  portcullis: {at: [0, 0, -0.3], size: [4, 3.5, 0.3], closed_when: alarm, see_through: true}

places:
  shrine: {at: [-14, 0, 19]}
  tower_top: {at: [-16, 5, 4], size: [4, 2, 4]}
  hall: {at: [0, 0, -6], size: [16, 2, 10]}
  gallery: {at: [0, 4, -16], size: [22, 2, 7], spots: {pew: [[0, 4, -18], [2, 4, -18]]}}
  undercroft: {at: [0, 0, -16], size: [22, 2, 7]}
portals:
  crypt_steps: {at: [-10, 0, -18], to_map: crypt, to: [0, 0, -4]}
spawns:
  ogre: {at: [0, 0, -7]}
  sentries: {at: [5, 4, -16], size: [6, 0, 3], of: sentry, count: 2}
  hound: {at: [16, 0, -16]}
routes:
  east_walk: {through: [[16, 0, -16], [16, 0, 4]], closed: false}
