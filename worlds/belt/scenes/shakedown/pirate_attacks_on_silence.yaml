about: It waits out its 20 s, and a late answer is refused.
actors:
  pirate: {monster: pirate, at: {map: terminus, x: 0, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 1200, y: 4000, z: 0}}
steps:
  - expect: {event: line, line: shakedown_demand, by: pirate, on: ada}
  - {forbid: {event: hit}, for: 19.5s}
  - expect: {event: hit, by: pirate, on: ada}
    within: 3s
  - {reply: money, by: ada, refused: no_question}
