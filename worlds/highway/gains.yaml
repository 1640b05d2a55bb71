ox_cart:
  speed: {p: 1, i: 0.3, d: 0.2}
