about: A trader asks for help below 70% of its shield and not at it, and once in a fight.
stats: {trader: {shield: 10, damage: 0}, pilot: {damage: 1}}
actors:
  trader: {monster: trader, at: {map: terminus, x: 0, y: 4000, z: 0}}
  outlaw: {player: pilot, at: {map: terminus, x: 1000, y: 4000, z: 0}}
steps:
  - {keep_using: cannon, by: outlaw, on: trader}
  - expect: {actor: trader, shield: 70%}
  - {forbid: {event: line, line: call_for_help}, for: 0.5s}
  - expect: {event: line, line: call_for_help, by: trader, on: outlaw}
    within: 1s
  - expect: {actor: trader, shield: 60%}
    within: 0s
  - expect: {actor: trader, shield: {most: 30%}}
never:
  - {event: line, line: call_for_help, times: {least: 2}}
