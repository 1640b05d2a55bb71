about: On Friday night the Ember Circle is robed in the crypt, with nobody there to see.
day: Friday
time: "21:00"
actors:
  hob: {person: hob}
steps:
  - {forbid: {actor: hob, wears: ash_robe}, for: 1s}
  - skip: 4 game hours
  - expect: {actor: hob, near: false, place: crypt, wears: ash_robe}
