about: The anchor comes straight at Ada, who faces him. The other two end up beside her or behind.
runs: 5
stats: {knight: {health: 5000}, bandit_fighter: {health: 5000}}
actors:
  ada: {player: knight, at: {map: ruins, x: 88, z: 30}}
  anchor: {spawn: bandit_squad, slot: 0}
  second: {spawn: bandit_squad, slot: 1}
  third: {spawn: bandit_squad, slot: 2}
steps:
  - {keep_using: slash, by: ada, on: anchor}
  - expect: {actor: second, intention: flanking, condition: self.squad_role == flanker}
  - expect: {event: hit, by: anchor, on: ada}
  - wait: 9s
  - expect: {actor: second, distance: {from: anchor, least: 1.6}, condition: target.distance < 2}
    within: 1s
  - expect: {actor: third, distance: {from: anchor, least: 1.6}, condition: target.distance < 2}
    within: 1s
  - expect: {actor: third, distance: {from: second, least: 1.2}}
    within: 1s
never:
  - {actor: anchor, intention: flanking}
