about: >-
  Ada's companions follow her through the gate. When a bear has her in danger, the nearer one is sent,
  though she was told to hold. At logout both go home.
stats: {bear: {health: 3000}}
actors:
  ada: {player: adventurer, at: square}
  brenna: {person: brenna, at: square}
  wystan: {person: wystan, at: square}
  bear: {monster: bear, at: {map: wilds, x: 44, z: 48}}
steps:
  - {follow: brenna, by: ada}
  - expect: {actor: brenna, distance: {from: ada, most: 3}}
  - {recruit: brenna, by: ada}
  - {follow: wystan, by: ada}
  - expect: {actor: wystan, distance: {from: ada, most: 3}}
  - {recruit: wystan, by: ada}
  - {enter: wilds, by: ada}
  - expect: {actor: wystan, map: wilds, near: true, patron: ada}
  - expect: {actor: brenna, map: wilds, near: true, patron: ada}
  - {instruct: wystan, to: hold, by: ada}
  - {move: ada, to: {map: wilds, x: 22, z: 48}}
  - expect: {actor: brenna, state: idle, distance: {from: {map: wilds, x: 22, z: 48}, most: 3}}
  - {instruct: brenna, to: hold, by: ada}
  - {move: ada, to: {map: wilds, x: 38, z: 48}}
  - expect: {actor: brenna, intention: rescuing}
    within: 30s
  - expect: {actor: bear, target: brenna}
  - {instruct: brenna, to: use_item, item: potion, on: brenna, by: ada}
  - forbid: {event: loss, on: ada, item: potion}
    for: 5s
  - kill: bear
  - expect: {event: loss, on: ada, item: potion}
  - log_out: ada
  - expect: {actor: brenna, patron: none}
  - expect: {actor: brenna, place: square}
    within: 2min
never:
  - {event: death, on: ada}
  - {actor: wystan, intention: rescuing}
