about: A healer whom it cannot get at has most threat. It fights on with the one whom it can.
runs: 3
actors:
  ada: {player: adventurer, health: 30%, at: {map: wilds, x: 140.5, z: 36}}
  bea: {player: cleric, level: 5, at: {map: wilds, x: 149, z: 36}}
  bear: {monster: bear, at: {map: wilds, x: 139, z: 36}}
never:
  - {actor: bear, state: evading}
steps:
  - expect: {actor: bear, target: ada}
  - {keep_using: mend, by: bea, on: ada}
  - expect: {actor: bear, threat: {ada: 0, bea: {least: 50}}}
  - wait: 8s
  - expect: {event: hit, by: bear, on: ada}
    within: 2s
