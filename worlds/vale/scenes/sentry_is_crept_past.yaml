about: The sentry faces north. Ada walks by 5 m behind him, and he notices nothing.
runs: 3
actors:
  ada: {player: adventurer, at: {map: ruins, x: 20, z: 27.5}}
  sentry: {spawn: bandit_sentry}
steps:
  - {move: ada, to: {map: ruins, x: 42, z: 27.5}, walk: true}
  - expect: {actor: ada, distance: {from: sentry, most: 6}}
    within: 15s
  - expect: {actor: ada, distance: {from: {map: ruins, x: 42, z: 27.5}, most: 0.5}}
    within: 15s
never:
  - {actor: sentry, in_combat: true}
  - {actor: sentry, intention: searching}
