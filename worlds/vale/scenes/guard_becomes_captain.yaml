about: A promotion leaves a vacancy of its own, which only a warrior from the pool can fill.
with: [pools]
actors:
  hild: {person: hild}
  osric: {person: osric}
  sentry: {holder: guard}
steps:
  - {kill: hild}
  - expect: {actor: osric, role: captain, place: drill_yard}
    within: 2 game hours
  - skip: 1 game day
  - expect: {actor: sentry, alive: true, kind: guard, place: gatehouse}
