about: >-
  A raiding party against five deserters of the same stats and skills, who fight as plain monsters.
  A run passes when every deserter is dead.
runs: 100
scatter: 4
must_pass: 65%
actors:
  bandit_1: {monster: bandit_fighter, at: {map: ruins, x: 104, z: 30}, pack: bandits, squad: raiding_party}
  bandit_2: {monster: bandit_fighter, at: {map: ruins, x: 104, z: 28.5}, pack: bandits}
  bandit_3: {monster: bandit_fighter, at: {map: ruins, x: 104, z: 31.5}, pack: bandits}
  bandit_4: {monster: bandit_archer, at: {map: ruins, x: 106, z: 29}, pack: bandits}
  bandit_5: {monster: bandit_archer, at: {map: ruins, x: 106, z: 31}, pack: bandits}
  deserter_1: {monster: deserter_fighter, at: {map: ruins, x: 88, z: 30}, pack: deserters}
  deserter_2: {monster: deserter_fighter, at: {map: ruins, x: 88, z: 28.5}, pack: deserters}
  deserter_3: {monster: deserter_fighter, at: {map: ruins, x: 88, z: 31.5}, pack: deserters}
  deserter_4: {monster: deserter_archer, at: {map: ruins, x: 86, z: 29}, pack: deserters}
  deserter_5: {monster: deserter_archer, at: {map: ruins, x: 86, z: 31}, pack: deserters}
steps:
  - {pin: old_fort, as: near}
  - {expect: {actor: deserter_1, alive: false}, within: 90s}
  - {expect: {actor: deserter_2, alive: false}, within: 90s}
  - {expect: {actor: deserter_3, alive: false}, within: 90s}
  - {expect: {actor: deserter_4, alive: false}, within: 90s}
  - {expect: {actor: deserter_5, alive: false}, within: 90s}
