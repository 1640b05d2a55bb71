about: It does not wait for the deadline when its victim runs.
actors:
  pirate: {monster: pirate, at: {map: terminus, x: 0, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 1200, y: 4000, z: 0}}
steps:
  - expect: {event: line, line: shakedown_demand, by: pirate, on: ada}
  - {move: ada, to: {map: terminus, x: 5200, y: 4000, z: 0}}
  - expect: {event: question_closed, on: ada, end: withdrawn}
    within: 10s
  - expect: {event: hit, by: pirate, on: ada}
    within: 20s
