about: The shaman joins its pack's fight at once, hastens the others, and heals only the badly hurt.
runs: 5
actors:
  ada: {player: knight, level: 6, at: {map: wilds, x: 164, z: 76}}
  bea: {player: ranger, level: 6, at: {map: wilds, x: 166, z: 78}}
  shaman: {spawn: goblin_camp, slot: 0}
  first: {spawn: goblin_camp, slot: 1}
  second: {spawn: goblin_camp, slot: 2}
never:
  - {event: heal, on: ada}
  - {event: heal, on: second}
steps:
  # From beyond its sight, and sooner than a call for help could bring it.
  - {use: arrow, by: bea, on: first}
  - expect: {event: hit, on: first}
  - expect: {actor: shaman, target: bea}
    within: 500ms
  - forbid: {event: heal, by: shaman}
    for: 2s
  - {attack: first, by: ada}
  - expect: {actor: second, status: hastened}
  - expect: {event: heal, by: shaman, on: first, skill: patch_up}
