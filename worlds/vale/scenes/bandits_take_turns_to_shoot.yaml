about: The sector's blackboard lets one aim at a time, and one who dies aiming gives the turn back.
actors:
  ada: {player: adventurer, at: {map: wilds, x: 100, z: 48}}
  first: {monster: bandit, at: {map: wilds, x: 110, z: 48}}
  second: {monster: bandit, at: {map: wilds, x: 85, z: 48}}
never:
  - {actor: ada, variables: {sector.shooters: 2}}
steps:
  - expect: {actor: first, running: aiming}
  - kill: first
  - expect: {event: hit, by: second, skill: crossbow}
    within: 3s
