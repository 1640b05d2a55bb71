# Fourteen airships, whose ways all cross in the middle at the same moment.
size: [4000, 4000, 4000]
spawns:
  east: {of: airship, at: [1000, 0, 0]}
  west: {of: airship, at: [-1000, 0, 0]}
  above: {of: airship, at: [0, 1000, 0]}
  below: {of: airship, at: [0, -1000, 0]}
  south: {of: airship, at: [0, 0, 1000]}
  north: {of: airship, at: [0, 0, -1000]}
  high_north_east: {of: airship, at: [577, 577, -577]}
  high_north_west: {of: airship, at: [-577, 577, -577]}
  high_south_east: {of: airship, at: [577, 577, 577]}
  high_south_west: {of: airship, at: [-577, 577, 577]}
  low_north_east: {of: airship, at: [577, -577, -577]}
  low_north_west: {of: airship, at: [-577, -577, -577]}
  low_south_east: {of: airship, at: [577, -577, 577]}
  low_south_west: {of: airship, at: [-577, -577, 577]}
