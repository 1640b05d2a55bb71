runs: 3
actors:
  ada: {player: cleric, level: 3, at: {map: wilds, x: 100, z: 48}}
  spider: {monster: spider, at: {map: wilds, x: 93, z: 48}}
steps:
  - expect: {actor: ada, stacks: {poisoned: 2}}
    within: 15s
  - expect: {event: hit, on: ada, status: poisoned, amount: 4}
  - {use: cleanse, by: ada}
  - expect: {actor: ada, stacks: {poisoned: 0}}
    within: 100ms
  - {attack: spider, by: ada}
  - expect: {event: death, on: spider}
    within: 30s
  - wait: 1s
  - expect: {event: hit, on: ada, skill: bite}
