about: Two patrols help each other, and neither takes a share. A pilot who only watches is not paid.
stats: {patrol: {health: 1000000, shield: 10, damage: 1}, pirate: {health: 1000000, damage: 1}}
actors:
  patrol: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 0}}
  wingman: {monster: patrol, at: {map: terminus, x: 0, y: 4000, z: 100}}
  pirate: {monster: pirate, at: {map: terminus, x: 1000, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 500, y: 4000, z: -500}, carries: {}}
steps:
  - expect: {event: line, line: call_for_help, on: ada}
    within: 30s
  - kill: pirate
  - wait: 10s
never:
  - {event: gain}
  - {event: line, line: help_thanked}
