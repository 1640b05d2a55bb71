about: His role protects him.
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
  - expect: {event: hit, by: ada, on: aldous}
