about: The shield takes the first blows, and shooting a pirate is no crime.
actors:
  ada: {player: pilot, at: {map: narrows, x: 0, y: 5000, z: -9000}}
  pirate: {monster: pirate, at: {map: narrows, x: 0, y: 4200, z: -9000}}
steps:
  - forbid: {actor: pirate, in_combat: true}
    for: 3s
  - {attack: pirate, by: ada}
  - expect: {actor: pirate, shield: {most: 50%}, health: 100%}
  - expect: {event: hit, by: pirate, on: ada}
  - expect: {event: death, on: pirate, by: ada}
    within: 40s
never:
  - {actor: ada, wanted: true}
