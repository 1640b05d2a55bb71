ring_road:
  map: meadow
  width: 7
  lanes: 2
  stretches:
    - {from: 9, to: 11, speed: 4} # through the ford

shipping_lane: {map: reach, width: 400, lanes: 2, speed: 180}
