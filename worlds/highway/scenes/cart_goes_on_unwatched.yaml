about: It is 85 m from the milestone at 2.5 m/s, and gets there on time though nobody sees it go.
actors:
  cart: {spawn: ox_carts}
steps:
  - {pin: meadow, as: near}
  - wait: 5s
  - {pin: meadow, as: far}
  - wait: 22s
  - expect: {actor: cart, near: false}
    within: 50ms
  - {pin: meadow, as: near}
  - forbid: {actor: cart, place: milestone}
    for: 5s
  - expect: {actor: cart, place: milestone, state: moving}
    within: 4s
