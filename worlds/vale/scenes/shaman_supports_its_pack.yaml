about: The shaman joins its pack's fight, hastens the others, and heals only the one who is hurt.
runs: 5
actors:
  ada: {player: knight, level: 6, at: {map: wilds, x: 164, z: 76}}
  shaman: {spawn: goblin_camp, slot: 0}
  first: {spawn: goblin_camp, slot: 1}
  second: {spawn: goblin_camp, slot: 2}
never:
  - {event: heal, on: ada}
  - {event: heal, on: second}
steps:
  - {attack: first, by: ada}
  - expect: {actor: first, in_combat: true}
  - expect: {actor: shaman, target: ada}
    within: 1s
  - expect: {actor: second, status: hastened}
  - expect: {event: heal, by: shaman, on: first, skill: patch_up}
