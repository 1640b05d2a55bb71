about: With no player there, the patrol passes over one claim jumper and destroys the other.
actors:
  idle: {monster: claim_jumper, at: {map: quarry, x: 12000, y: 6000, z: -15000}}
  bystander: {monster: patrol, at: {map: quarry, x: 12000, y: 5000, z: -15000}}
  miner: {monster: miner, at: {map: quarry, x: 0, y: 0, z: 0}}
  jumper: {monster: claim_jumper, at: {map: quarry, x: 0, y: 800, z: 0}}
  patrol: {monster: patrol, at: {map: quarry, x: 0, y: 1500, z: 900}}
steps:
  - expect: {actor: jumper, wanted: true, near: false}
  - expect: {event: death, on: jumper}
    within: 90s
  - expect: {actor: idle, health: 100%}
never:
  - {actor: idle, wanted: true}
