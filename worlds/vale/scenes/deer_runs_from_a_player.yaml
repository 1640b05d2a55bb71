runs: 3
actors:
  ada: {player: adventurer, at: {map: wilds, x: 30, z: 48}}
  deer: {monster: deer, at: {map: wilds, x: 34, z: 48}}
never:
  - {actor: deer, distance: {from: ada, most: 3}}
steps:
  - expect: {actor: deer, running: shy, distance: {from: ada, least: 7}}
    within: 1s
  - {use: bolt, by: ada, on: deer}
  - expect: {actor: deer, distance: {from: ada, least: 24}}
    within: 6s
