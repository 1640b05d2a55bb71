about: The greeting goes by role and hour, and a pilot is greeted once.
time: "10:00"
actors:
  ship: {person: pickaxe, at: {map: terminus, x: 0, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 300, y: 4000, z: 0}}
steps:
  - expect: {event: line, line: greeting, by: ship, on: ada, cue: greet_miner}
  - {move: ada, to: {map: terminus, x: 3000, y: 4000, z: 0}}
  - wait: 10s
  - {move: ada, to: ship}
  - wait: 15s
never:
  - {event: line, line: greeting, times: {least: 2}}
