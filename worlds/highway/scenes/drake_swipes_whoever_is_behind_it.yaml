about: Bea is safe at its side, and is struck by its tail once she steps behind it.
actors:
  drake: {monster: drake, at: {map: meadow, x: 120, z: 50}}
  ada: {player: traveller, at: {map: meadow, x: 121.5, z: 50}}
  bea: {player: traveller, at: {map: meadow, x: 120, z: 51.8}}
steps:
  - {attack: drake, by: ada}
  - expect: {event: hit, by: drake, on: ada, skill: claw}
    within: 5s
  - wait: 3s
  - {use: staff, by: bea, on: drake}
  - forbid: {event: cast, by: drake, skill: tail_swipe}
    for: 5s
  - {move: bea, to: {map: meadow, x: 116, z: 50.5}}
  - expect: {event: hit, by: drake, on: bea, skill: tail_swipe}
    within: 8s
never:
  - {event: hit, on: ada, skill: tail_swipe}
  - {event: hit, on: bea, skill: claw}
