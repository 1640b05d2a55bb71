about: Two of the five hands work each day, in turn. The others have the day off.
time: "15:00"
actors:
  a: {person: mill_lane.6.head}
  b: {person: mill_lane.18.head}
  c: {person: mill_lane.2.head}
  d: {person: mill_lane.10.head}
  e: {person: mill_lane.14.head}
steps:
  - expect: {actor: a, place: taproom}
  - expect: {actor: b, place: taproom}
  - {forbid: {actor: c, map: inn}, for: 1s}
  - skip: 1 game day
  - expect: {actor: c, place: taproom}
  - expect: {actor: d, place: taproom}
  - {forbid: {actor: a, map: inn}, for: 1s}
  - skip: 1 game day
  - expect: {actor: e, place: taproom}
  - expect: {actor: a, place: taproom}
  - {forbid: {actor: b, map: inn}, for: 1s}
