# To the same spot on the other side of the wall.
root:
  cross: {x: 40 - self.home_x, z: self.home_z, within: 1.5}
