about: Ada hides, and has Brenna do it. Those who see Brenna name Ada all the same.
with: [people]
actors:
  ada: {player: ranger, at: {map: town, x: 24, z: 18}}
  brenna: {person: brenna, at: {map: town, x: 24, z: 18}}
  tobin: {person: tobin, at: {map: town, x: 24, z: 18}, health: 1%}
steps:
  - {recruit: brenna, by: ada}
  - {use: sneak, by: ada}
  - {instruct: brenna, to: attack, on: tobin, by: ada}
  - expect: {event: death, on: tobin}
  - expect: {actor: ada, wanted: true}
    within: 5min
