about: A far walker waits while the grate is closed, and goes on when it opens.
time: "11:50"
actors:
  ada: {player: delver, at: shrine}
  wight: {monster: wight, at: {map: bailey, x: 16, z: 20}}
  anselm: {person: anselm}
steps:
  - {pin: crypt, as: far}
  - {pin: gallery, as: far}
  - expect: {actor: anselm, map: crypt, near: false}
    within: 2min
  - forbid: {actor: anselm, place: vault}
    for: 1min
  - {attack: wight, by: ada}
  - expect: {actor: anselm, place: vault, near: false}
    within: 1min
