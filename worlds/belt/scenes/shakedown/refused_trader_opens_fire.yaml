about: A trader that carries it attacks as a pirate would.
actors:
  trader: {person: meridian, at: {map: terminus, x: 0, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 1200, y: 4000, z: 0}}
steps:
  - {attach: shakedown, to: trader}
  - expect: {event: line, line: shakedown_demand, by: trader, on: ada}
  - {reply: refuse, by: ada}
  - expect: {event: hit, by: trader, on: ada}
