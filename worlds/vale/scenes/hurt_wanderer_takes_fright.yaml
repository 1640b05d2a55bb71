about: A scenario interrupts a brain, whose own graph would have stood and fought.
actors:
  ada: {player: adventurer, at: {map: wilds, x: 100, z: 48}}
  drifter: {monster: wanderer, at: {map: wilds, x: 101, z: 48}, health: 55%}
steps:
  - {use: strike, by: ada, on: drifter}
  - expect: {actor: drifter, running: interruption, intention: running_to_hide}
    within: 1s
  - expect: {actor: drifter, intention: none, in_combat: false, distance: {from: ada, least: 12}}
    within: 5s
