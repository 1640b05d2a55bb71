about: Five patrols fight one pirate. There is one call, one thanks and one reward.
runs: 3
stats: {patrol: {health: 1000000, shield: 10, damage: 1}, pirate: {health: 1000000, damage: 1}}
actors:
  first: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 0}}
  second: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 100}}
  third: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 200}}
  fourth: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 300}}
  fifth: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 400}}
  pirate: {monster: pirate, at: {map: terminus, x: 1000, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 500, y: 4000, z: -500}, carries: {}}
steps:
  - expect: {event: line, line: call_for_help, on: ada}
    within: 30s
  - {use: cannon, by: ada, on: pirate}
  - wait: 60s
  - kill: pirate
  - expect: {event: gain, on: ada, item: credits, amount: {least: 480}}
  - wait: 10s
  - expect: {event: line, line: call_for_help, times: 1}
  - expect: {event: line, line: help_acknowledged, times: 1}
  - expect: {event: line, line: help_thanked, times: 1}
  - expect: {event: gain, times: 1}
