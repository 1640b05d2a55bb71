actors:
  constable: {person: vigilant}
steps:
  - expect: {actor: constable, task: patrol, action: wait}
    within: 30min
  - expect: {actor: constable, task: dock, action: work, place: haven_station}
    within: 1h
  - {pin: haven_station, as: near}
  - expect: {actor: constable, activity: dock}
    within: 2s
