runs: 3
actors:
  ada: {player: knight, level: 6, at: {map: wilds, x: 180, z: 48}}
  lookout: {spawn: goblin_lookout}
  shaman: {spawn: goblin_camp}
steps:
  - {use: taunt, by: ada, on: lookout}
  - expect: {actor: lookout, running: fetch, distance: {from: ada, least: 18}}
  - expect: {actor: shaman, target: ada}
