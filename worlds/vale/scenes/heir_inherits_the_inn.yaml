about: Marta's nephew comes before any wanderer, and gets her key and what is left of her stock.
with: [pools]
actors:
  ada: {player: adventurer, at: bar, carries: {coin: 200}}
  marta: {person: marta}
  tom: {person: tom}
steps:
  - expect: {actor: marta, activity: serve}
  - {ask_for: innkeeper, by: ada}
  - expect: {event: line, line: inn_welcome, by: marta}
  - {buy: ale, from: inn_cellar, count: 59, by: ada}
  - wait: 1s
  - {kill: marta, cause: a bad oyster}
  - expect: {actor: tom, role: innkeeper, place: bar, activity: serve, items: {cellar_key: 1}}
    within: 30 game minutes
  - {buy: ale, from: inn_cellar, count: 2, by: ada, refused: not_enough}
  - {buy: ale, from: inn_cellar, by: ada}
