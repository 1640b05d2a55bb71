time: "05:30"
actors:
  tobin: {person: tobin}
never:
  - {actor: tobin, near: true}
steps:
  - expect: {actor: tobin, map: wilds, place: field}
    within: 2 game hours
  - skip: 15 game hours
  - expect: {actor: tobin, map: town, place: farmhouse}
    within: 1 game hour
