about: His role protects him. Once he is beaten, he is out of the fight.
time: "10:00"
actors:
  ada: {player: adventurer, at: manor, level: 10}
  aldous: {person: aldous}
never:
  - {event: death}
steps:
  - {attack: aldous, by: ada}
  - expect: {actor: aldous, health: {most: 5%}}
  - wait: 2s
  - {forbid: {event: hit, on: aldous}, for: 5s}
  - expect: {actor: aldous, in_combat: false}
