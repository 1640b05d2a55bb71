runs: 5
actors:
  ada: {player: adventurer, at: {map: wilds, x: 30, z: 48}}
  boar: {monster: boar, at: {map: wilds, x: 36, z: 48}}
steps:
  - forbid: {actor: boar, in_combat: true}
    for: 10s
  - {use: bolt, by: ada, on: boar}
  - expect: {actor: boar, running: pawing}
  - expect: {event: hit, by: boar, on: ada}
  - {attack: boar, by: ada}
  - expect: {actor: boar, health: {most: 35%}}
  - expect: {actor: boar, health: {most: 19%}}
  - stop: ada
  - expect: {actor: boar, intention: running_to_hide}
    within: 1s
  - expect: {actor: boar, running: grazing, distance: {from: ada, least: 10}}
