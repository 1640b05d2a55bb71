about: A pirate that dies in the middle leaves nothing open.
actors:
  pirate: {monster: pirate, at: {map: terminus, x: 0, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 1200, y: 4000, z: 0}}
steps:
  - expect: {event: line, line: shakedown_demand, by: pirate, on: ada}
  - kill: pirate
  - expect: {event: question_closed, on: ada, end: withdrawn}
  - {reply: money, by: ada, refused: no_question}
never:
  - {event: loss}
