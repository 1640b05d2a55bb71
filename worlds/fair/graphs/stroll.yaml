# To the same spot in the hall at the corridor's other end.
root:
  cross: {x: 60 - self.home_x, z: self.home_z, within: 1.5}
