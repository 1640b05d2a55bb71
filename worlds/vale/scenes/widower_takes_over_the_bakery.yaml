about: The baker names no heir, so her post goes to her kin.
with: [pools]
actors:
  maud: {person: maud}
  hob: {person: hob}
steps:
  - {kill: maud}
  - expect: {actor: hob, role: baker, place: bakery}
    within: 1 game hour
