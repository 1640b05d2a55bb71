about: Feigning death ends a fight, and a sneaking ranger goes unnoticed.
runs: 3
actors:
  ada: {player: ranger, at: {map: wilds, x: 100, z: 48}}
  wolf: {monster: wolf, at: {map: wilds, x: 94, z: 48}}
steps:
  - expect: {actor: wolf, target: ada, distance: {from: ada, most: 2}}
  - {use: feign_death, by: ada}
  - expect: {actor: wolf, in_combat: false}
    within: 1s
  - expect: {actor: wolf, state: evading}
  - {use: sneak, by: ada}
  - expect: {actor: ada, status: sneaking}
  - {move: ada, to: {map: wilds, x: 94, z: 48}}
  - forbid: {actor: wolf, in_combat: true}
    for: 10s
