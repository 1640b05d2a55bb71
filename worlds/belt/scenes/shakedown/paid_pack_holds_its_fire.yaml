about: Neither of a linked pair shoots a pilot who has paid.
actors:
  pirate: {monster: pirate, at: {map: terminus, x: 0, y: 4000, z: 0}, pack: a}
  mate: {monster: pirate, at: {map: terminus, x: 0, y: 4000, z: 200}, pack: a}
  ada: {player: pilot, at: {map: terminus, x: 1200, y: 4000, z: 0}}
steps:
  - expect: {event: line, line: shakedown_demand}
  - {reply: money, by: ada}
  - {forbid: {event: hit, on: ada}, for: 40s}
