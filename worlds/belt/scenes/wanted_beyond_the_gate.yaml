about: Neither a gate nor a logout shakes it off, and five minutes do.
actors:
  ada: {player: pilot, at: {map: haven, x: -15800, y: 1500, z: 0}}
  miner: {monster: miner, at: {map: haven, x: -14400, y: 1500, z: 0}}
steps:
  - {use: cannon, by: ada, on: miner}
  - {enter: quarry, by: ada}
  - log_out: ada
  - wait: 4min
  - log_in: ada
  - expect: {actor: ada, map: quarry, near: true, wanted: true}
  - expect: {actor: ada, wanted: false}
    within: 61s
