about: It takes the toll, flies off, and does not ask again.
actors:
  pirate: {monster: pirate, at: {map: terminus, x: 0, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 1200, y: 4000, z: 0}}
steps:
  - expect: {event: line, line: shakedown_demand, by: pirate, on: ada}
  - {reply: money, by: ada}
  - expect: {actor: ada, items: {credits: 1500, ore: 10}}
  - expect: {actor: pirate, distance: {from: ada, least: 3000}}
    within: 20s
  - wait: 2min
  - restart: terminus
  - wait: 30s
  - expect: {event: line, line: shakedown_demand, times: 1}
never:
  - {event: hit}
