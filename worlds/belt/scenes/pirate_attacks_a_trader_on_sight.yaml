actors:
  trader: {monster: trader, at: {map: narrows, x: 0, y: 0, z: 0}}
  pirate: {monster: pirate, at: {map: narrows, x: 500, y: -2500, z: 500}}
steps:
  - {pin: narrows, as: near}
  - expect: {event: hit, by: pirate, on: trader}
    within: 10s
  - expect: {actor: pirate, wanted: true}
never:
  - {actor: trader, wanted: true}
