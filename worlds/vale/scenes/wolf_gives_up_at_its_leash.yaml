about: A wolf notices a player, mauls, chases to the end of its leash, and goes home whole.
runs: 5
actors:
  ada: {player: adventurer, at: {map: wilds, x: 100, z: 48}}
  wolf: {monster: wolf, at: {map: wilds, x: 92, z: 48}, health: 50%}
steps:
  - expect: {actor: wolf, target: ada}
    within: 1s
  - expect: {event: hit, by: wolf, on: ada, skill: maul}
    within: 5s
  - {move: ada, to: {map: wilds, x: 140, z: 48}}
  - expect: {actor: wolf, state: evading}
    within: 15s
  - expect: {actor: ada, in_combat: false}
    within: 0s
  - {use: bolt, by: ada, on: wolf, refused: invalid_target}
  - expect:
      actor: wolf
      state: idle
      health: {least: 100%}
      condition: self.distance_from_home < 1
