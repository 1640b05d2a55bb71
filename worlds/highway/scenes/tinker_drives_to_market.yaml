about: The wagon has to go round the barn.
time: "08:58"
actors:
  tam: {person: tam}
steps:
  - {pin: meadow, as: near}
  - expect: {actor: tam, place: market, state: idle}
    within: 45s
