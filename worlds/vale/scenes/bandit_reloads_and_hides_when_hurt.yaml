runs: 5
actors:
  ada: {player: adventurer, at: {map: wilds, x: 100, z: 48}}
  bandit: {monster: bandit, at: {map: wilds, x: 115, z: 48}}
steps:
  - expect: {actor: bandit, intention: running_to_attack, state: moving}
    within: 1s
  - expect: {event: hit, by: bandit, skill: crossbow}
    within: 3s
  - expect: {actor: bandit, variables: {loaded: false}}
    within: 1s
  - forbid: {event: hit, by: bandit}
    for: 2s
  - expect: {event: hit, by: bandit, skill: crossbow}
    within: 2s
  - {attack: bandit, by: ada}
  - expect: {event: hit, by: bandit, skill: strike}
  - expect: {actor: bandit, intention: running_to_hide, health: {most: 45%}}
