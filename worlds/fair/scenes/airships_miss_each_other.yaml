about: Each is 60 m across.
with: monsters
actors:
  east: {spawn: "sky#east"}
  west: {spawn: "sky#west"}
  above: {spawn: "sky#above"}
  below: {spawn: "sky#below"}
steps:
  - {pin: sky, as: near}
  - expect: {actor: east, variables: {sector.arrived: 14}}
    within: 30s
never:
  - {actor: east, distance: {from: west, most: 59}}
  - {actor: east, distance: {from: above, most: 59}}
  - {actor: above, distance: {from: below, most: 59}}
