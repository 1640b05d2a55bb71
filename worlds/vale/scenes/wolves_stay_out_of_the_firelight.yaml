actors:
  ada: {player: adventurer, at: {map: wilds, x: 146, z: 36}}
  wolf: {monster: wolf, at: {map: wilds, x: 138, z: 36}}
never:
  - {event: hit, by: wolf}
steps:
  - {use: bolt, by: ada, on: wolf}
  - expect: {actor: wolf, target: ada}
  - expect: {actor: wolf, state: evading}
    within: 7s
