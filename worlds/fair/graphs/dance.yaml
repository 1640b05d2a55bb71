# To the opposite point of the circle.
root:
  cross: {x: 100 - self.home_x, z: 100 - self.home_z}
