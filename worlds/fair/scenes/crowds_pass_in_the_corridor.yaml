about: Thirty from each end share a corridor of 4 m, and so does the mayor.
runs: 3
with: monsters
actors:
  mayor: {spawn: mayor}
  ann: {spawn: "corridor#2", slot: 0}
  bo: {spawn: "corridor#2", slot: 1}
  cy: {spawn: "corridor#2", slot: 2}
  di: {spawn: "corridor#2", slot: 3}
steps:
  - {pin: corridor, as: near}
  - expect: {actor: mayor, variables: {sector.arrived: 61}}
    within: 90s
never:
  - {actor: mayor, distance: {from: ann, most: 0.75}}
  - {actor: mayor, distance: {from: bo, most: 0.75}}
  - {actor: mayor, distance: {from: cy, most: 0.75}}
  - {actor: mayor, distance: {from: di, most: 0.75}}
