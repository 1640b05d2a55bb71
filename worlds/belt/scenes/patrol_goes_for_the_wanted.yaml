about: The patrol is too far off to hear the miner, and comes only because she is wanted.
actors:
  ada: {player: pilot, at: {map: haven, x: 0, y: 3000, z: -9000}}
  miner: {monster: miner, at: {map: haven, x: 0, y: 1700, z: -9000}}
  patrol: {monster: patrol, at: {map: haven, x: 0, y: 5300, z: -9000}}
steps:
  - forbid: {actor: patrol, in_combat: true}
    for: 3s
  - {use: cannon, by: ada, on: miner}
  - expect: {actor: ada, wanted: true}
  - expect: {actor: patrol, target: ada, intention: pursuing_the_wanted}
    within: 2s
  - expect: {event: death, on: ada, by: patrol}
    within: 60s
  - expect: {actor: ada, wanted: false}
never:
  - {actor: patrol, wanted: true}
  - {actor: miner, wanted: true}
