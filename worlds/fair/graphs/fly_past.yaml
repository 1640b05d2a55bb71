# Through the middle of the sky, and as far again.
root:
  cross: {x: 0 - self.home_x, y: 0 - self.home_y, z: 0 - self.home_z}
