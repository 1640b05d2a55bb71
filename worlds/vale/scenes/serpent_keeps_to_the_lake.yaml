about: It fights from the water, never leaves it, and gives no free kill to someone out of its reach.
runs: 5
actors:
  ada: {player: ranger, level: 3, at: {map: wilds, x: 86, z: 58}}
  serpent: {spawn: lake_serpent}
never:
  - {actor: serpent, area: ground}
  - {event: death}
steps:
  - {use: arrow, by: ada, on: serpent}
  - expect: {event: cast, by: serpent, skill: water_jet}
  - {move: ada, to: {map: wilds, x: 86, z: 47}}
  - expect: {actor: ada, state: idle, distance: {from: serpent, least: 15}}
  - {keep_using: arrow, by: ada, on: serpent}
  - expect: {actor: serpent, state: evading}
  - stop: ada
  - expect: {actor: serpent, area: water, health: 100%}
