about: They keep formation, follow the next in line when the first falls, and retreat together.
runs: 3
stats: {knight: {health: 5000}}
actors:
  ada: {player: knight, level: 8, at: {map: ruins, x: 66, z: 30}}
  first: {spawn: bandit_squad, slot: 0}
  second: {spawn: bandit_squad, slot: 1, health: 30%}
  third: {spawn: bandit_squad, slot: 2}
  archer: {spawn: bandit_squad, slot: 3, health: 50%}
  last: {spawn: bandit_squad, slot: 4}
steps:
  - wait: 3s
  - expect: {actor: second, running: keep_formation, distance: {from: first, least: 2, most: 3.6}}
  - {move: ada, to: {map: ruins, x: 88, z: 30}}
  - expect: {event: hit, by: first, on: ada}
    within: 15s
  - kill: first
  - expect: {actor: second, condition: not self.follows and squad.losses == 1}
  - expect: {actor: third, condition: self.squad_role == anchor}
  - kill: third
  - kill: last
  - expect: {actor: second, intention: retreating}
  - expect: {actor: archer, intention: retreating}
    within: 1s
