about: A sentry is hit over the railing, and jumps through its gap, since the stairs are far.
actors:
  ada: {player: delver, at: {map: bailey, x: 5, z: -4}}
  sentry: {monster: sentry, at: {map: bailey, x: 5, y: 4, z: -13}}
steps:
  - {use: sling, by: ada, on: sentry}
  - expect: {event: hit, by: sentry, on: ada}
    within: 5s
never:
  - {actor: sentry, distance: {from: {map: bailey, x: -10, y: 4, z: -13}, most: 5}}
