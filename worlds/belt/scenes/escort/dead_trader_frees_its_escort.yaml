about: The trader dies on the way, and another may then hire its escort.
stats: {trader: {shield: 100000}, pirate: {health: 1, shield: 0, damage: 0}}
actors:
  trader: {person: meridian, at: haven_station}
  other: {person: argosy, at: haven_station}
  ada: {player: pilot, at: haven_station, carries: {}}
steps:
  - {detach: escort, from: other}
  - expect: {event: line, line: escort_offer, by: trader, on: ada}
    within: 20min
  - {reply: accept, by: ada}
  - wait: 5s
  - kill: trader
  - expect: {event: line, line: escort_failed, by: trader, on: ada}
  - {attach: escort, to: other}
  - {follow: other, by: ada}
  - expect: {event: line, line: escort_offer, by: other, on: ada}
    within: 30min
never:
  - {event: gain}
