actors:
  freighter: {spawn: freighters}
  clipper: {spawn: clipper}
steps:
  - {pin: reach, as: near}
  - expect: {actor: clipper, distance: {from: freighter, most: 250}}
    within: 25s
  - expect: {actor: clipper, place: beacon}
    within: 35s
  - expect: {actor: clipper, distance: {from: freighter, least: 1500}}
    within: 1s
never:
  - {actor: clipper, distance: {from: freighter, most: 60}}
