about: They all come from the east, and end up on every side.
runs: 3
actors:
  ada: {player: visitor, at: {map: ring, x: 20, z: 10}}
  first: {spawn: hound, slot: 0}
  second: {spawn: hound, slot: 1}
  last: {spawn: hound, slot: 7}
steps:
  - wait: 15s
  - forbid: {actor: first, distance: {from: second, most: 1}}
    for: 2s
  - expect: {event: hit, by: first, on: ada}
  - expect: {event: hit, by: second, on: ada}
  - expect: {event: hit, by: last, on: ada}
  - expect: {actor: ada, distance: {from: {map: ring, x: 20, z: 10}, most: 0.01}}
