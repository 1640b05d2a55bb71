about: 120 s of combat pay two helpers 480 each. Each is acknowledged once, and an onlooker gets nothing.
stats: {patrol: {health: 1000000, shield: 10, damage: 1}, pirate: {health: 1000000, damage: 1}}
actors:
  patrol: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 0}}
  pirate: {monster: pirate, at: {map: terminus, x: 1000, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 500, y: 4000, z: -500}, carries: {}}
  bo: {player: pilot, at: {map: terminus, x: 500, y: 4000, z: -600}, carries: {}}
  onlooker: {player: pilot, at: {map: terminus, x: 500, y: 4000, z: -700}, carries: {}}
steps:
  - expect: {actor: patrol, target: pirate}
  - wait: 100s
  - {use: cannon, by: ada, on: pirate}
  - {use: cannon, by: bo, on: pirate}
  - wait: 2s
  - {use: cannon, by: ada, on: pirate}
  - wait: 18s
  - kill: pirate
  - expect: {event: gain, on: ada, item: credits, amount: 480, reason: "scenario:bounty_fund"}
  - expect: {event: gain, on: bo, item: credits, amount: 480}
  - expect: {event: line, line: help_thanked, on: ada, parameters: {amount: 480}}
  - expect: {event: line, line: help_acknowledged, on: ada, times: 1}
  - expect: {event: line, line: help_acknowledged, on: bo, times: 1}
  - wait: 10s
never:
  - {event: gain, times: {least: 3}}
  - {event: gain, on: onlooker}
