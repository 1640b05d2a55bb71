about: A miner loses its shield in one sector, and a patrol in another tells its pilots.
stats: {miner: {shield: 10}}
actors:
  miner: {person: pickaxe, at: {map: terminus, x: 0, y: 4000, z: 0}}
  outlaw: {player: pilot, at: {map: terminus, x: 800, y: 4000, z: 0}}
  patrol: {monster: patrol, at: {map: haven, x: 0, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: haven, x: 4000, y: 4000, z: 0}}
steps:
  - wait: 0.5s
  - {use: cannon, by: outlaw, on: miner}
  - expect: {event: line, line: mayday_relayed, by: patrol, on: ada, parameters: {ship: Pickaxe}}
  - expect: {actor: miner, role: survivor}
  - restart: terminus
  - expect: {actor: miner, role: survivor}
    within: 0s
