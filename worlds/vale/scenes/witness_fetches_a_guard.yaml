about: A killing is no crime until somebody who saw it has walked to a guard.
time: "09:00"
actors:
  ada: {player: adventurer, at: market}
  victim: {person: nell, at: market, health: 1%}
  sabine: {person: sabine, at: market}
  osric: {person: osric}
steps:
  - {attack: victim, by: ada}
  - expect: {event: death, on: victim}
  - {inquire: news, of: sabine, by: ada}
  - expect: {event: line, line: saw_killing, by: sabine, parameters: {killer: ada}}
  - forbid: {actor: ada, wanted: true}
    for: 3s
  - expect: {actor: ada, wanted: true}
    within: 60s
  - expect: {actor: sabine, distance: {from: osric, most: 9}}
