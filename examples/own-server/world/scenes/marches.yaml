about: The sentry goes round the well, by a leaf that main.cpp adds.
actors:
  ada: {player: visitor}
  sentry: {monster: sentry, at: {map: yard, x: 2, z: 2}}
steps:
  - expect: {actor: sentry, distance: {from: {map: yard, x: 8, z: 2}, most: 1}}
  - expect: {actor: sentry, distance: {from: {map: yard, x: 8, z: 8}, most: 1}}
  - expect: {actor: sentry, distance: {from: {map: yard, x: 2, z: 8}, most: 1}}
