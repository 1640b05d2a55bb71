about: After each shot an archer reloads on the way to a wall, and then steps out to shoot again.
runs: 5
stats: {knight: {health: 5000}}
actors:
  ada: {player: knight, at: {map: ruins, x: 88, z: 30}}
  archer: {spawn: bandit_squad, slot: 3}
steps:
  - expect: {event: hit, by: archer, on: ada, skill: longbow}
  - expect: {actor: archer, intention: taking_cover, state: moving, variables: {loaded: false}}
  - expect: {actor: archer, state: idle, variables: {loaded: false}, condition: not target.in_sight}
    within: 15s
  - expect: {actor: archer, casting: longbow}
