about: The nearest pilot does not answer, so another is asked.
stats: {trader: {shield: 100000}, pirate: {health: 1, shield: 0, damage: 0}}
actors:
  trader: {person: meridian, at: haven_station}
  other: {person: argosy, at: haven_station}
  t3: {person: tortoise, at: haven_station}
  ada: {player: pilot, at: haven_station, carries: {}}
  bo: {player: pilot, at: {map: haven, x: 0, y: 1500, z: 0}, carries: {}}
steps:
  - expect: {event: line, line: escort_offer, on: bo}
    within: 5min
