about: Two bite at a time, and the rest ring Ada and wait their turn.
runs: 5
stats: {knight: {health: 5000}}
actors:
  ada: {player: knight, at: {map: ruins, x: 164, z: 15}}
  one: {spawn: wolf_pack, slot: 0}
  two: {spawn: wolf_pack, slot: 1}
  three: {spawn: wolf_pack, slot: 2}
  four: {spawn: wolf_pack, slot: 3}
  five: {spawn: wolf_pack, slot: 4}
steps:
  - expect: {actor: five, intention: circling, distance: {from: ada, least: 4, most: 5}}
    within: 15s
  - expect: {event: hit, by: one, on: ada}
    within: 15s
  - expect: {event: hit, by: three, on: ada}
    within: 15s
  - expect: {event: hit, by: five, on: ada}
    within: 15s
  - expect: {actor: ada, state: down}
    within: 20s
  - {move: ada, to: one, refused: controlled}
  - expect: {actor: two, intention: circling, distance: {from: four, least: 4}}
    within: 15s
