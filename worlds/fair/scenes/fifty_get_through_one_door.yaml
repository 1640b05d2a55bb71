about: The door is 1 m wide, so they go through it one at a time.
runs: 3
actors:
  one: {spawn: queuer}
steps:
  - {pin: door, as: near}
  - forbid: {actor: one, variables: {sector.arrived: 50}}
    for: 35s
  - expect: {actor: one, variables: {sector.arrived: 50}}
    within: 60s
