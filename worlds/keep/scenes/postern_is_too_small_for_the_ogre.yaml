about: With the portcullis down, a hound follows through the postern and the ogre gives up.
flags: {alarm: true}
stats: {delver: {health: 5000}}
actors:
  ada: {player: delver, at: {map: bailey, x: 9, z: -7}}
  ogre: {monster: ogre, at: {map: bailey, x: 0, z: -7}}
  hound: {monster: hound, at: {map: bailey, x: 0, z: -5}}
steps:
  - {use: sling, by: ada, on: ogre}
  - expect: {actor: hound, target: ada}
  - {move: ada, to: {map: bailey, x: 18, z: -7}}
  - wait: 3s
  - expect: {actor: hound, distance: {from: ada, most: 2.5}}
  - expect: {actor: ogre, state: evading}
    within: 30s
never:
  - {actor: ogre, distance: {from: {map: bailey, x: 18, z: -7}, most: 6}}
