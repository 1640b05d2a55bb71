about: On the 13th the Circle meets on the downs. The way home passes the crag's gate, and not through it.
time: "01:30"
actors:
  isolde: {person: isolde}
never:
  - {actor: isolde, map: crag}
steps:
  - skip: 13 game days
  - expect: {actor: isolde, place: standing_stones}
  - skip: 5 game hours
  - expect: {actor: isolde, place: manor}
