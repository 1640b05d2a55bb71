about: Two pirates make one demand, and both open fire.
actors:
  pirate: {monster: pirate, at: {map: terminus, x: 0, y: 4000, z: 0}}
  mate: {monster: pirate, at: {map: terminus, x: 0, y: 4000, z: 200}}
  ada: {player: pilot, at: {map: terminus, x: 1200, y: 4000, z: 0}}
steps:
  - expect: {event: line, line: shakedown_demand, on: ada}
  - {reply: refuse, by: ada}
  - expect: {event: hit, by: pirate, on: ada}
  - expect: {event: hit, by: mate, on: ada}
never:
  - {event: line, line: shakedown_demand, times: {least: 2}}
