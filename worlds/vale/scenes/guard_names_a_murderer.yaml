about: A scenario asks the ledger about what an attacker has done.
actors:
  ada: {player: adventurer, at: {map: wilds, x: 100, z: 48}}
  victim: {person: tobin, at: {map: wilds, x: 101, z: 48}, health: 1%}
  sentry: {monster: guard, at: {map: wilds, x: 100, z: 49}}
steps:
  - {use: strike, by: ada, on: victim}
  - expect: {event: death, on: victim}
  - {attack: sentry, by: ada}
  - expect: {event: line, line: murderer, by: sentry, on: ada}
