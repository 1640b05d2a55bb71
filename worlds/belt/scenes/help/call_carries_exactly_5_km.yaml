about: A call is heard at 5,000 m, straight up too, and not at 5,001 m.
stats: {patrol: {shield: 10, speed: 0}}
actors:
  patrol: {monster: patrol, at: {map: terminus, x: 0, y: -2000, z: 0}}
  pirate: {monster: pirate, at: {map: terminus, x: 1000, y: -2000, z: 0}}
  at_the_edge: {player: pilot, at: {map: terminus, x: -3000, y: 2000, z: 0}}
  above: {player: pilot, at: {map: terminus, x: 0, y: 3000, z: 0}}
  beyond: {player: pilot, at: {map: terminus, x: 0, y: -2000, z: 5001}}
steps:
  - expect: {event: line, line: call_for_help, on: at_the_edge, cue: help_patrol}
  - expect: {event: line, line: call_for_help, on: above}
never:
  - {event: line, on: beyond}
