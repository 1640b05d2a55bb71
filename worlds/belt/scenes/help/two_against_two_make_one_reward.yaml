about: A helper who hits both pirates of one fight is paid once.
stats: {patrol: {health: 1000000, shield: 10, damage: 1}, pirate: {health: 1000000, damage: 1}}
actors:
  a: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 0}}
  b: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 1000}}
  x: {monster: pirate, at: {map: terminus, x: 1000, y: 4000, z: 0}}
  y: {monster: pirate, at: {map: terminus, x: 1000, y: 4000, z: 1000}}
  ada: {player: pilot, at: {map: terminus, x: 500, y: 4000, z: 500}, carries: {}}
steps:
  - wait: 3s
  - {use: cannon, by: ada, on: x}
  - wait: 2s
  - {use: cannon, by: ada, on: y}
  - wait: 45s
  - kill: x
  - wait: 10s
  - kill: y
  - wait: 10s
  - {expect: {event: gain, times: 1}, within: 0s}
