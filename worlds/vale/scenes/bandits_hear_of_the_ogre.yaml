about: The director tells them of a death in another sector, which none of them saw.
actors:
  ada: {player: adventurer, at: {map: ruins, x: 60, z: 30}}
  leader: {spawn: bandit_squad}
  ogre: {monster: ogre, at: {map: downs, x: 100, z: 50}}
steps:
  - wait: 2s
  - kill: ogre
  - forbid: {actor: leader, intention: cheering}
    for: 4s
  - expect: {actor: leader, intention: cheering}
