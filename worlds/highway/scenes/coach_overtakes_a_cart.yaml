about: The coach starts 35 m behind a cart, passes it in the other lane, and is first at the milestone.
actors:
  cart: {spawn: ox_carts}
  coach: {spawn: mail_coach}
steps:
  - {pin: meadow, as: near}
  - expect: {actor: coach, distance: {from: cart, most: 4}}
    within: 12s
  - expect: {actor: coach, place: milestone}
    within: 15s
  - expect: {actor: coach, distance: {from: cart, least: 30}}
    within: 1s
  - wait: 3min
never:
  - {actor: coach, distance: {from: cart, most: 2}}
