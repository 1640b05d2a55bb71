about: A kill's experience and coins are split within the party, and the corpse is theirs alone.
runs: 5
actors:
  ada: {player: adventurer, at: {map: wilds, x: 100, z: 48}, carries: {}}
  bea: {player: cleric, at: {map: wilds, x: 100, z: 49}, carries: {}}
  cal: {player: adventurer, at: {map: wilds, x: 100, z: 47}, carries: {}}
  boar: {monster: boar, at: {map: wilds, x: 101, z: 48}, health: 10%}
  goblin: {monster: goblin, at: {map: wilds, x: 130, z: 48}, health: 5%}
never:
  - {event: experience, on: cal}
  - {event: gain, on: cal}
steps:
  - party: [ada, bea]
  - {attack: boar, by: ada}
  - expect: {event: experience, on: ada, amount: 11}
  - expect: {event: experience, on: bea, amount: 11}
  - {take: pelt, from: boar, by: cal, refused: not_yours}
  - {take: pelt, from: boar, by: bea}
  - expect: {actor: bea, items: {pelt: 1}, experience: 11}
  - {attack: goblin, by: ada}
  - expect: {event: gain, on: bea, item: coin, reason: share, amount: {least: 2, most: 6}}
    within: 15s
