about: It fights until it is below 30% of its health, and then runs for its spawn point.
runs: 5
actors:
  ada: {player: adventurer, level: 2, at: {map: wilds, x: 100, z: 48}}
  badger: {monster: badger, at: {map: wilds, x: 85, z: 48}}
never:
  - {actor: badger, intention: running_home, health: {least: 31%}}
steps:
  - {use: bolt, by: ada, on: badger}
  - expect: {event: hit, by: badger, on: ada}
  - {attack: badger, by: ada}
  - expect: {actor: badger, health: {most: 30%}, condition: self.distance_from_home > 10}
  - stop: ada
  - expect: {actor: badger, in_combat: true, health: {most: 30%}, condition: self.distance_from_home < 1}
    within: 5s
  - forbid: {actor: badger, condition: self.distance_from_home > 1}
    for: 3s
