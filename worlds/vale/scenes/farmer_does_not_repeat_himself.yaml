runs: 4
time: "10:00"
actors:
  tobin: {person: tobin, at: field}
  ada: {player: adventurer, at: field}
steps:
  - {move: ada, to: tobin}
  - expect: {actor: ada, distance: {from: tobin, most: 3}}
  - {talk: tobin, by: ada}
  - {talk: tobin, by: ada}
  - {talk: tobin, by: ada}
  - {talk: tobin, by: ada}
  - expect: {event: line, line: weather, times: 4}
  - expect: {event: line, text: "Rain by evening, I should think.", times: 2}
