about: He sees Ada over a fence. She slips away, and he goes to where she was, not to where she is.
runs: 3
actors:
  ada: {player: ranger, at: {map: ruins, x: 8, z: 27.5}}
  sentry: {spawn: bandit_sentry}
steps:
  - wait: 2s
  - {move: ada, to: {map: ruins, x: 12, z: 12}}
  - expect: {actor: ada, state: idle, distance: {from: {map: ruins, x: 12, z: 12}, most: 0.5}}
  - {move: ada, to: {map: ruins, x: 24, z: 12}, walk: true}
  - expect: {actor: sentry, target: ada}
    within: 12s
  - {use: sneak, by: ada}
  - {move: ada, to: {map: ruins, x: 40, z: 6}, walk: true}
  - expect: {actor: sentry, intention: searching, distance: {from: {map: ruins, x: 16, z: 12}, most: 2}}
    within: 20s
  - expect: {actor: sentry, running: watch}
    within: 15s
never:
  - {event: hit, on: ada}
