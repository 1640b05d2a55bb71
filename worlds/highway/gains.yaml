# `yonder tune` writes this file anew, and keeps only its figures.
ox_cart:
  speed: {p: 17, i: 30.6, d: 3.2}
  steering: {p: 40, i: 0.0411, d: 2.14}
  look_ahead: 0.295
mail_coach:
  speed: {p: 11.8, i: 19.2, d: 1.63}
  steering: {p: 11.8, i: 17.2, d: 1.73}
  look_ahead: 0.274
tinkers_wagon:
  speed: {p: 11.9, i: 19.7, d: 1.58}
  steering: {p: 13, i: 16.7, d: 1.59}
  look_ahead: 0.274
freighter:
  speed: {p: 7.4, i: 0.13, d: 5.36}
  steering: {p: 18.4, i: 0.0136, d: 1.44}
  look_ahead: 0.325
clipper:
  speed: {p: 12.1, i: 22.5, d: 1.88}
  steering: {p: 9.92, i: 16.4, d: 1.3}
  look_ahead: 0.274
