about: The same way at a run. He hears her, turns to look into it, and so sees her.
runs: 3
actors:
  ada: {player: adventurer, at: {map: ruins, x: 8, z: 27.5}}
  sentry: {spawn: bandit_sentry}
steps:
  - wait: 2s
  - {move: ada, to: {map: ruins, x: 30, z: 27.5}}
  - expect: {actor: sentry, in_combat: false, condition: lead.sense == hearing}
  - expect: {actor: sentry, intention: searching}
  - expect: {event: hit, by: sentry, on: ada}
