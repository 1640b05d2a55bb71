about: The fight is not over until the second pirate is down too, and the two make one reward.
stats: {patrol: {health: 1000000, shield: 10, damage: 1}, pirate: {health: 1000000, damage: 1}}
actors:
  patrol: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 0}}
  pirate: {monster: pirate, at: {map: terminus, x: 1000, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 500, y: 4000, z: -500}, carries: {}}
  second: {monster: pirate, at: {map: terminus, x: 1000, y: 4000, z: 300}}
steps:
  - expect: {actor: patrol, in_combat: true}
  - wait: 5s
  - {use: cannon, by: ada, on: pirate}
  - wait: 2s
  - {use: cannon, by: ada, on: second}
  - wait: 2s
  - kill: pirate
  - {forbid: {event: gain}, for: 10s}
  - kill: second
  - expect: {event: gain, on: ada, item: credits, amount: {least: 150, most: 160}}
  - wait: 5s
never:
  - {event: gain, times: {least: 2}}
