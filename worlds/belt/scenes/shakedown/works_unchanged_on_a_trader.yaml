about: An operator gives it to a trader, who keeps the toll.
actors:
  trader: {person: meridian, at: {map: terminus, x: 0, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 1200, y: 4000, z: 0}}
steps:
  - {attach: shakedown, to: trader}
  - expect: {event: line, line: shakedown_demand, by: trader, on: ada}
  - {reply: money, by: ada}
  - expect: {event: loss, on: ada, item: credits, amount: 500}
  - expect: {actor: trader, distance: {from: ada, least: 3000}}
    within: 20s
never:
  - {event: hit}
