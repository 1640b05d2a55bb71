about: Ore does as well as money.
actors:
  pirate: {monster: pirate, at: {map: terminus, x: 0, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 1200, y: 4000, z: 0}}
steps:
  - expect: {event: line, line: shakedown_demand, by: pirate, on: ada}
  - {reply: cargo, by: ada}
  - expect: {event: loss, on: ada, item: ore, amount: 10, reason: "scenario:pirate_hoard"}
  - wait: 30s
never:
  - {event: hit}
