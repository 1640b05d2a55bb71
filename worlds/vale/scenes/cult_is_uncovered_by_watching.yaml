about: On Friday night a player who creeps close learns what Hob is. His leader gives nothing away.
time: "23:50"
actors:
  ada: {player: adventurer, at: {map: undercroft, x: 18, z: 2}}
  hob: {person: hob}
  isolde: {person: isolde}
never:
  - {event: uncovered, role: hierophant}
steps:
  - skip: 4 game days
  - expect: {actor: hob, place: crypt, activity: chant, wears: ash_robe}
    within: 1 game hour
  - forbid: {event: uncovered}
    for: 3s
  - {move: ada, to: hob}
  - expect: {event: uncovered, by: ada, on: hob, role: cultist}
  - {talk: hob, by: ada}
  - expect: {event: line, line: cultists_plea, by: hob}
  - {move: ada, to: isolde}
  - expect: {actor: ada, distance: {from: isolde, most: 1}}
  - wait: 2s
