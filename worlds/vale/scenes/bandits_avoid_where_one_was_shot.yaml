about: Ada shoots a scout, who stands on the straight way from his friend to her. The friend goes round.
runs: 5
stats: {ranger: {health: 5000, damage: 500}}
actors:
  ada: {player: ranger, at: {map: ruins, x: 54, z: 10}}
  scout: {monster: bandit_fighter, at: {map: ruins, x: 73.5, z: 10}, pack: pair, squad: raiding_party}
  friend: {monster: bandit_fighter, at: {map: ruins, x: 84, z: 10}, pack: pair}
steps:
  - {use: arrow, by: ada, on: scout}
  - expect: {actor: scout, alive: false}
  - expect: {event: hit, by: friend, on: ada}
never:
  - {actor: friend, distance: {from: {map: ruins, x: 73.5, z: 10}, most: 4}}
