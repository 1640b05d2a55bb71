# Walks to a point, counts itself in, and stays there.
parameters:
  x: {type: number}
  y: 0
  z: {type: number}
  within: 0.5
blackboard:
  there: false
sector:
  arrived: 0
root:
  rules:
    - when: not there
      do:
        - go_to: {x: x, y: y, z: z, within: within}
        - set: {there: true, sector.arrived: sector.arrived + 1}
    - do: {wait: 1min}
