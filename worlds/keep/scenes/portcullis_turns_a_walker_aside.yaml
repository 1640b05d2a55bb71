about: Bea is on her way to the gate when a hurt sentry closes it, and goes on by the postern.
actors:
  ada: {player: delver, at: {map: bailey, x: -2, y: 4, z: -16}}
  bea: {player: delver, at: {map: bailey, x: 0, z: 14}}
  sentry: {monster: sentry, at: {map: bailey, x: 0, y: 4, z: -16}}
steps:
  - {move: bea, to: {map: bailey, x: 0, z: -4}, walk: true}
  - {attack: sentry, by: ada}
  - expect: {actor: sentry, variables: {flag.alarm: true}}
  - expect: {actor: bea, distance: {from: {map: bailey, x: 11.7, z: -7}, most: 1}}
    within: 40s
  - expect: {actor: bea, distance: {from: {map: bailey, x: 0, z: -4}, most: 0.5}}
    within: 20s
