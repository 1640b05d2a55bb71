about: To offer ore that one has not is a refusal.
actors:
  pirate: {monster: pirate, at: {map: terminus, x: 0, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 1200, y: 4000, z: 0}, carries: {credits: 600}}
steps:
  - expect: {event: line, line: shakedown_demand, by: pirate, on: ada}
  - {reply: cargo, by: ada}
  - expect: {event: hit, by: pirate, on: ada}
    within: 3s
never:
  - {event: loss}
