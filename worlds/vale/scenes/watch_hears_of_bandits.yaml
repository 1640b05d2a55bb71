about: A world flag that is set in the wilds reaches the town, and lasts until a guard stands down.
actors:
  ada: {player: adventurer, at: {map: wilds, x: 100, z: 48}}
  bandit: {monster: bandit, at: {map: wilds, x: 115, z: 48}}
  osric: {person: osric}
steps:
  - {pin: town, as: near}
  - expect: {actor: osric, activity: stand_watch, intention: none}
  - {use: bolt, by: ada, on: bandit}
  - expect: {actor: osric, intention: on_alert}
    within: 4s
  - log_out: ada
  - skip: 1 game day
  - expect: {actor: osric, intention: on_alert}
  - {signal: stand_down, to: osric}
  - expect: {actor: bandit, variables: {flag.bandits_roused: false}}
    within: 2s
