about: A trader that has lost sight of its escort pays nothing.
stats: {trader: {shield: 100000}, pirate: {health: 1, shield: 0, damage: 0}}
actors:
  trader: {person: meridian, at: haven_station}
  ada: {player: pilot, at: haven_station, carries: {}}
steps:
  - expect: {event: line, line: escort_offer, by: trader, on: ada}
    within: 20min
  - {reply: accept, by: ada}
  - expect: {actor: trader, place: refinery}
    within: 20min
never:
  - {event: gain}
