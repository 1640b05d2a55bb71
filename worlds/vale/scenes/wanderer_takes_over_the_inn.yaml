runs: 3
with: [people]
actors:
  ada: {player: adventurer}
  marta: {person: marta}
  keeper: {holder: innkeeper}
steps:
  - {enter: inn, by: ada}
  - expect: {actor: marta, place: bar, activity: serve}
  - {attack: marta, by: ada}
  - expect: {event: death, by: ada, on: marta}
    within: 15s
  - expect: {actor: keeper, alive: true, place: bar, activity: serve}
    within: 4 game hours
