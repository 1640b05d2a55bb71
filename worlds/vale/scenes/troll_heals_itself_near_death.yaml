about: It heals itself once it is below 10% of its health, and no sooner.
runs: 5
actors:
  ada: {player: knight, level: 3, at: {map: wilds, x: 100, z: 48}}
  troll: {monster: troll, at: {map: wilds, x: 98, z: 48}, health: 60%}
steps:
  - {attack: troll, by: ada}
  - forbid: {event: heal}
    for: 10s
  - expect: {actor: troll, status: thick_hide, health: {least: 1%, most: 10%}}
    within: 15s
  - expect: {event: heal, by: troll, on: troll, skill: regrow, amount: 120}
    within: 2s
  - expect: {event: death, by: ada, on: troll}
    within: 30s
