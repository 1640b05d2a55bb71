runs: 5
actors:
  ada: {player: adventurer, at: {map: wilds, x: 30, z: 48}}
  hare: {monster: hare, at: {map: wilds, x: 33, z: 48}}
steps:
  - expect: {actor: hare, running: startled, intention: running_to_hide}
    within: 1s
  - expect: {actor: hare, running: nibbling, distance: {from: ada, least: 6}}
    within: 3s
