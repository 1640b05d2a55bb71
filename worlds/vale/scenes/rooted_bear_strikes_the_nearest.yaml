about: While it is rooted it strikes a bystander, and heeds no weaker enemy farther off. Free again, it goes for the one who hurt it.
runs: 5
actors:
  ada: {player: ranger, level: 3, at: {map: wilds, x: 110, z: 48}}
  bea: {player: knight, level: 3, at: {map: wilds, x: 100, z: 48}}
  cy: {player: cleric, level: 3, health: 30%, at: {map: wilds, x: 108, z: 52}}
  bear: {monster: bear, at: {map: wilds, x: 92, z: 48}}
steps:
  - {use: pierce, by: ada, on: bear}
  - {use: smite, by: cy, on: bear}
  - expect: {actor: bear, target: ada, threat: {cy: {least: 1}}, distance: {from: bea, most: 1}}
  - {use: entangle, by: ada, on: bear}
  - expect: {actor: bear, status: entangled}
    within: 1s
  - expect: {event: hit, by: bear, on: bea}
    within: 2s
  - expect: {event: hit, by: bear, on: bea}
    within: 2s
  - expect: {actor: bear, status: none}
  - expect: {actor: bear, target: ada, distance: {from: ada, most: 2}}
    within: 4s
