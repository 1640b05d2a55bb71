about: Each player gets the variant that suits them, in their own language, and nobody else's.
actors:
  anselm: {person: anselm, at: chancel}
  ada: {player: adventurer, at: chancel}
  bruno: {player: adventurer, at: chancel, health: 20%, language: de}
steps:
  - {talk: anselm, by: bruno}
  - expect:
      {event: line, on: bruno, cue: chapel/wounded, text: "Ihr blutet, bruno. Setzt Euch und ruht."}
  - expect: {event: line, on: ada, times: 0}
  - {talk: anselm, by: ada}
  - expect: {event: line, on: ada, line: blessing, cue: chapel/peace, language: en}
