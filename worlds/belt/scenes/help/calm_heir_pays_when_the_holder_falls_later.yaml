about: The holder fights on after the pirate is dead, and dies. Its heir has stood down, and still pays.
stats: {patrol: {health: 1000000, shield: 10, damage: 1}, pirate: {health: 1000000, damage: 1}}
actors:
  patrol: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 0}}
  pirate: {monster: pirate, at: {map: terminus, x: 1000, y: 4000, z: 0}}
  wing: {monster: patrol, at: {map: terminus, x: 2400, y: 4000, z: 0}}
  p2: {monster: pirate, at: {map: terminus, x: -2800, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 500, y: 4000, z: -500}, carries: {}}
steps:
  - {detach: call_for_help, from: wing}
  - wait: 5s
  - {attach: call_for_help, to: wing}
  - {use: cannon, by: ada, on: pirate}
  - wait: 30s
  - kill: pirate
  - wait: 3s
  - kill: patrol
  - wait: 30s
  - kill: p2
  - wait: 60s
  - {expect: {event: gain, times: 1}, within: 0s}
