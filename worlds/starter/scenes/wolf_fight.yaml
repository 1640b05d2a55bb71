about: A wolf attacks an adventurer on sight, and loses.
actors:
  ada: {player: adventurer, at: {map: meadow, x: 19, z: 8}}
  wolf: {monster: wolf, at: {map: meadow, x: 24, z: 8}}
steps:
  - expect: {event: hit, by: wolf, on: ada}
  - {attack: wolf, by: ada}
  - expect: {actor: wolf, alive: false}
never:
  - {event: death, on: ada}
