about: Whoever logs in on the crag while it is full waits for a turn, even through a restart.
caps: {crag: 1}
actors:
  ada: {player: adventurer, at: {map: crag, x: 40, z: 60}}
  bo: {player: adventurer, at: {map: crag, x: 42, z: 60}}
  cy: {player: adventurer, at: {map: downs, x: 60, z: 3}}
steps:
  - expect: {actor: bo, queued: true, near: false}
  - {stop: bo, refused: queued}
  - restart: crag
  - forbid: {actor: bo, near: true}
    for: 20s
  - {enter: downs, by: ada}
  - expect: {actor: bo, queued: false, near: true}
  - log_out: bo
  - {enter: crag, by: cy}
