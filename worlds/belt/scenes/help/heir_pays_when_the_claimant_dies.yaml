about: The patrol that began the fight dies. One that came later pays its helper, for the whole fight.
stats: {patrol: {health: 1000000, shield: 10, damage: 1}, pirate: {health: 1000000, damage: 1}}
actors:
  patrol: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 0}}
  pirate: {monster: pirate, at: {map: terminus, x: 1000, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 500, y: 4000, z: -500}, carries: {}}
  latecomer: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 200}}
steps:
  - {detach: call_for_help, from: latecomer}
  - expect: {actor: patrol, target: pirate}
  - {use: cannon, by: ada, on: pirate}
  - wait: 30s
  - {attach: call_for_help, to: latecomer}
  - wait: 1s
  - kill: patrol
  - wait: 29s
  - kill: pirate
  - expect: {event: line, line: help_thanked, by: latecomer, on: ada}
  - expect: {event: gain, on: ada, item: credits, amount: {least: 480, most: 484}}
  - wait: 10s
never:
  - {event: gain, times: {least: 2}}
