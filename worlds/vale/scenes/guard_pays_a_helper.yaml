about: The belt's call for help, unchanged, on a guard.
stats: {guard: {damage: 1}, wolf: {health: 1000, damage: 1}}
actors:
  sentry: {monster: guard, at: {map: wilds, x: 100, z: 49}}
  wolf: {monster: wolf, at: {map: wilds, x: 101, z: 49}}
  ada: {player: adventurer, at: {map: wilds, x: 100, z: 44}, carries: {}}
steps:
  - expect: {event: line, line: call_for_help, by: sentry, on: ada}
  - {attack: wolf, by: ada}
  - expect: {event: line, line: help_acknowledged, by: sentry, on: ada}
  - wait: 10s
  - kill: wolf
  - expect: {event: line, line: help_thanked, by: sentry, on: ada}
  - expect: {event: gain, on: ada, item: coin, reason: "scenario:town_purse", amount: {least: 10, most: 15}}
