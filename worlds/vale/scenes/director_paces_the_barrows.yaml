about: Waves come until Ada is hard pressed. A peak follows, and then a rest in which nothing does.
runs: 3
stats: {knight: {health: 900, damage: 30, shield: 0, armour: 0}, whelp: {damage: 60}, spiderling: {damage: 30}}
actors:
  ada: {player: knight, at: barrows}
steps:
  - {keep_using: sweep, by: ada}
  - expect: {actor: ada, phase: build_up, in_combat: false}
  - expect: {event: hit, on: ada}
    within: 25s
  - expect: {actor: ada, phase: peak}
    within: 3min
  - {enter: wilds, by: ada}
  - expect: {actor: ada, phase: relax}
