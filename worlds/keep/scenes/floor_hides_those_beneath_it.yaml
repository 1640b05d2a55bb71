about: A sentry on the gallery neither sees nor is hit from right below, and fights whoever comes up.
actors:
  ada: {player: delver, at: {map: bailey, x: 0, z: -17}}
  sentry: {monster: sentry, at: {map: bailey, x: 0, y: 4, z: -17}}
steps:
  - expect: {actor: ada, place: undercroft}
  - {use: sling, by: ada, on: sentry, refused: out_of_sight}
  - forbid: {actor: sentry, in_combat: true}
    for: 3s
  - forbid: {actor: ada, place: gallery}
    for: 1s
  - {move: ada, to: gallery}
  - expect: {actor: ada, place: gallery}
    within: 20s
  - expect: {event: hit, by: sentry, on: ada}
