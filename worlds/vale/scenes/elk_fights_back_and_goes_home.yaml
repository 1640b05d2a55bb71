about: A passive wanderer lets a player be, fights back, chases, and goes home at its limit.
runs: 5
actors:
  ada: {player: adventurer, at: {map: wilds, x: 100, z: 48}}
  elk: {monster: elk, at: {map: wilds, x: 94, z: 48}}
steps:
  - expect: {actor: elk, running: wander, state: moving}
  - forbid: {actor: elk, in_combat: true}
    for: 10s
  - {use: bolt, by: ada, on: elk}
  - expect: {event: hit, by: elk, on: ada}
  - {move: ada, to: {map: wilds, x: 140, z: 48}}
  - expect: {actor: elk, target: ada, condition: self.distance_from_home > 18}
  - expect: {actor: elk, state: evading, condition: self.distance_from_home < 25}
    within: 3s
  - expect: {actor: ada, in_combat: false}
    within: 0s
  - expect: {actor: elk, state: idle, health: 100%, condition: self.distance_from_home < 1}
