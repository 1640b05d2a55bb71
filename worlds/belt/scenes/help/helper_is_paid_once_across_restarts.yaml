about: A restart in mid-fight loses no helper, and one after the payment repeats nothing.
stats: {patrol: {health: 1000000, shield: 10, damage: 1}, pirate: {health: 1000000, damage: 1}}
actors:
  patrol: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 0}}
  pirate: {monster: pirate, at: {map: terminus, x: 1000, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 500, y: 4000, z: -500}, carries: {}}
steps:
  - expect: {actor: patrol, target: pirate}
  - {use: cannon, by: ada, on: pirate}
  - wait: 60s
  - restart: terminus
  - wait: 60s
  - kill: pirate
  - expect: {actor: ada, items: {credits: {least: 960, most: 964}}}
  - restart: terminus
  - wait: 30s
  - expect: {actor: ada, items: {credits: {least: 960, most: 964}}}
