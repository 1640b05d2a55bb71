about: A helper who has gone through a gate is paid there.
stats: {patrol: {health: 1000000, shield: 10, damage: 1}, pirate: {health: 1000000, damage: 1}}
actors:
  patrol: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 0}}
  pirate: {monster: pirate, at: {map: terminus, x: 1000, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 500, y: 4000, z: -500}, carries: {}}
steps:
  - expect: {actor: patrol, target: pirate}
  - {use: cannon, by: ada, on: pirate}
  - wait: 1s
  - {enter: narrows, by: ada}
  - kill: pirate
  - expect: {event: gain, on: ada, item: credits, reason: "scenario:bounty_fund"}
  - wait: 30s
never:
  - {event: gain, times: {least: 2}}
