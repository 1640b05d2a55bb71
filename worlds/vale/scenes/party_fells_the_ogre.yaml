about: A tank, a healer and a damage dealer see the ogre through its three phases, and all live.
runs: 3
actors:
  tank: {player: knight, level: 5, at: {map: wilds, x: 203, z: 72}}
  healer: {player: cleric, level: 5, at: {map: wilds, x: 198, z: 76}}
  archer: {player: ranger, level: 5, at: {map: wilds, x: 199, z: 68}}
  ogre: {spawn: ogre}
never:
  - {event: death, by: ogre}
  - {actor: ogre, state: evading}
  - {actor: ogre, minions: {least: 1}, health: {least: 66%}}
  - {actor: ogre, status: enraged, health: {least: 31%}}
steps:
  - party: [tank, healer, archer]

  # The archer pulls, and the tank takes it off him.
  - {use: arrow, by: archer, on: ogre}
  - expect: {actor: ogre, target: archer}
  - {keep_using: taunt, by: tank, on: ogre, unless: {actor: ogre, target: tank}}
  - expect: {actor: ogre, target: tank, condition: self.taunted, threat: {tank: 150}}
    within: 1s
  - {attack: ogre, by: tank}
  - {keep_using: mend, by: healer, on: tank, when: {actor: tank, health: {most: 70%}}}
  - {keep_using: mend, by: healer, on: healer, when: {actor: healer, health: {most: 60%}}}
  - {keep_using: mend, by: healer, on: archer, when: {actor: archer, health: {most: 60%}}}
  - {keep_using: renew, by: healer, on: tank, unless: {actor: tank, status: renewed}}
  - {keep_using: ward, by: healer, on: tank}
  - expect: {actor: ogre, threat: {tank: {least: 300}}}
    within: 6s
  - {keep_using: pierce, by: archer, on: ogre}
  - {keep_using: arrow, by: archer, on: ogre}

  - expect: {event: cast, by: ogre, skill: boulder}
  - expect: {event: hit, by: ogre, on: tank, skill: cleave}
  - expect: {actor: ogre, running: brawling, target: tank, health: {most: 75%}}
    within: 15s

  - expect: {actor: ogre, running: calling_kin, minions: 2}
    within: 20s

  - expect: {actor: ogre, running: raging, status: enraged}
    within: 30s
  - expect: {event: cast, by: ogre, skill: roar}
  - expect: {event: cast, by: ogre, skill: trample}
  # Harder than it can hit that armour before it is enraged.
  - expect: {event: hit, by: ogre, on: tank, skill: club, amount: {least: 30}}

  - expect: {event: death, on: ogre}
    within: 25s
  - expect: {event: experience, on: healer, amount: {least: 400}}
    within: 1s
