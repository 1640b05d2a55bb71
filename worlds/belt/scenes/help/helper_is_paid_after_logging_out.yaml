about: With nobody left to watch, the fight stays near until its helper is paid.
stats: {patrol: {health: 1000000, shield: 10, damage: 1}, pirate: {health: 1000000, damage: 1}}
actors:
  patrol: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 0}}
  pirate: {monster: pirate, at: {map: terminus, x: 1000, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 500, y: 4000, z: -500}, carries: {}}
steps:
  - expect: {actor: patrol, target: pirate}
  - {use: cannon, by: ada, on: pirate}
  - wait: 1s
  - log_out: ada
  - wait: 119s
  - kill: pirate
  - wait: 30s
  - expect: {actor: patrol, near: false}
  - log_in: ada
  - expect: {actor: ada, items: {credits: 960}}
