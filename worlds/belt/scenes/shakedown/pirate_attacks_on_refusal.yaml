about: It holds its fire until it is refused.
actors:
  pirate: {monster: pirate, at: {map: terminus, x: 0, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 1200, y: 4000, z: 0}}
steps:
  - expect: {event: line, line: shakedown_demand, by: pirate, on: ada}
  - {forbid: {event: hit}, for: 5s}
  - {reply: refuse, by: ada}
  - expect: {event: hit, by: pirate, on: ada}
    within: 3s
never:
  - {event: loss}
