about: The escort dies on the way, and the trader flies on without paying.
stats: {trader: {shield: 100000}, pirate: {health: 1, shield: 0, damage: 0}}
actors:
  trader: {person: meridian, at: haven_station}
  ada: {player: pilot, at: haven_station, carries: {}}
steps:
  - expect: {event: line, line: escort_offer, by: trader, on: ada}
    within: 20min
  - {reply: accept, by: ada}
  - {follow: trader, by: ada}
  - wait: 5s
  - kill: ada
  - expect: {event: line, line: escort_lost, by: trader, on: ada}
  - expect: {actor: trader, place: refinery}
    within: 20min
never:
  - {event: gain}
