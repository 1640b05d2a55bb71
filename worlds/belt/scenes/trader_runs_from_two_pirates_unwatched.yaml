about: Her odds against one pirate are 56%, and against two 24%. She loses them at the gate.
actors:
  trader: {person: meridian, at: {map: narrows, x: -21000, y: 0, z: 0}}
  first: {monster: pirate, at: {map: narrows, x: -21000, y: 0, z: 2000}}
  second: {monster: pirate, at: {map: narrows, x: -21000, y: 200, z: 2000}}
steps:
  - expect: {actor: trader, task: retreat}
    within: 3min
  - expect: {actor: trader, place: haven_station}
    within: 3min
  - expect: {actor: trader, action: work}
    within: 5min
never:
  - {actor: trader, near: true}
  - {actor: trader, alive: false}
