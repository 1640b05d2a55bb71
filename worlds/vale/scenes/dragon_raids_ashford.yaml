about: The dragon fights the warden who turns out, a child runs home from the green, and it all ends.
time: "16:30"
with: [monsters]
actors:
  ada: {player: adventurer, at: manor}
  warden: {person: wardens.1.head}
  child: {person: mill_lane.3.child}
  isolde: {person: isolde}
never:
  - {event: death, on: child}
  - {event: death, on: isolde}
steps:
  - {pin: lanes, as: near}
  - expect: {actor: child, place: green}
  - start_event: dragon_over_ashford
  - expect: {event: line, line: dragon_is_coming, on: ada}
  - expect: {event: death, on: warden}
    within: 1 game hour
  - expect: {actor: child, place: mill_lane_3, activity: pray}
    within: 1 game hour
  - expect: {event: line, line: dragon_is_gone, on: ada}
    within: 2 game hours
