with: [people]
actors:
  ada: {player: adventurer}
  osric: {person: osric}
  wenna: {person: wenna}
steps:
  - {attack: osric, by: ada}
  - expect: {event: line, line: call_for_help, by: osric, on: ada}
  - expect: {event: hit, by: wenna, on: ada}
  - forbid: {event: line}
    for: 10s
  - expect: {event: death, on: ada}
  - expect: {actor: osric, place: gatehouse, activity: stand_watch}
    within: 20s
  - respawn: ada
  - expect: {actor: ada, place: square, alive: true, status: shaken}
