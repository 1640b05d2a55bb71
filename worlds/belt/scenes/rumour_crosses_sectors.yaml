about: A trader tells of a miner's death in another sector, once, and a restart does not make it news again.
actors:
  miner: {person: pickaxe}
  trader: {person: meridian, at: {map: terminus, x: 0, y: 4000, z: 0}}
  ada: {player: pilot, at: {map: terminus, x: 300, y: 4000, z: 0}}
steps:
  - wait: 0.2s
  - {talk: trader, by: ada}
  - expect: {event: line, line: no_news, on: ada}
  - kill: miner
  - {talk: trader, by: ada}
  - expect: {event: line, line: rumour_of_death, parameters: {victim: Pickaxe, where: quarry}}
  - restart: terminus
  - wait: 0.5s
  - {talk: trader, by: ada}
  - expect: {event: line, line: no_news, on: ada}
