about: The mayor's wife is a neighbour like any other, until she has been stood three ales.
actors:
  ada: {player: adventurer, at: manor, carries: {ale: 3}}
  isolde: {person: isolde}
steps:
  - {move: ada, to: isolde}
  - expect: {actor: ada, distance: {from: isolde, most: 1}}
  - {ask_for: hierophant, by: ada, refused: unknown_target}
  - {talk: isolde, by: ada}
  - expect: {event: line, line: ashford_greeting}
  - {perform: ply, by: ada, with: {who: isolde}}
  - expect: {event: uncovered, on: isolde, role: hierophant}
  - {talk: isolde, by: ada}
  - expect: {event: line, line: hierophants_threat}
  - expect: {actor: isolde, place: manor, activity: sleep}
