about: 4,000 s of combat would pay 32,000.
stats: {patrol: {health: 1000000, shield: 10, damage: 1}, pirate: {health: 1000000, damage: 1}}
actors:
  patrol: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 0}}
  pirate: {monster: pirate, at: {map: terminus, x: 1000, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 500, y: 4000, z: -500}, carries: {}}
steps:
  - expect: {actor: patrol, target: pirate}
  - {use: cannon, by: ada, on: pirate}
  - wait: 2000s
  - wait: 2000s
  - kill: pirate
  - expect: {event: gain, on: ada, item: credits, amount: 30000}
