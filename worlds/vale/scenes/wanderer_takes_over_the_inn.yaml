about: With no heir, kin or deputy to be had, the inn stands shut until a wanderer has walked there.
runs: 3
with: [pools]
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
  - wait: 1s
  - {ask_for: innkeeper, by: ada, refused: vacant}
  - expect: {event: line, line: inn_is_shut, on: ada}
  - {buy: ale, from: inn_cellar, by: ada, refused: vacant}
  - skip: 10 game hours
  - expect: {actor: keeper, kind: villager, place: bar, activity: serve, wears: apron}
    within: 1 game hour
  - {buy: ale, from: inn_cellar, by: ada}
