about: The patrol keeps its wedge, fights as one, and takes up its round again.
runs: 3
actors:
  ada: {player: ranger, level: 4, at: {map: wilds, x: 188, z: 64}}
  sergeant: {spawn: goblin_patrol, slot: 0}
  left: {spawn: goblin_patrol, slot: 1}
  right: {spawn: goblin_patrol, slot: 2}
steps:
  - wait: 11s
  - expect: {actor: left, state: moving, distance: {from: sergeant, least: 2.5, most: 3.5}}
    within: 0s
  - {use: arrow, by: ada, on: sergeant}
  - expect: {actor: right, target: ada}
    within: 1s
  - kill: sergeant
  - expect: {event: hit, by: left, on: ada}
  - kill: ada
  - expect: {actor: left, running: patrol, distance: {from: {map: wilds, x: 216, z: 46}, most: 4}}
    within: 30s
