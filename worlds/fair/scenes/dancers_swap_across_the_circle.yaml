about: All 250 make for the opposite point. Two who start side by side never overlap.
with: monsters
actors:
  first: {spawn: "circle#1"}
  second: {spawn: "circle#2"}
steps:
  - {pin: circle, as: near}
  - expect: {actor: first, variables: {sector.arrived: 250}}
    within: 240s
never:
  - {actor: first, distance: {from: second, most: 0.75}}
