about: An escort who logs out is not paid for a later voyage.
stats: {trader: {shield: 100000}, pirate: {health: 1, shield: 0, damage: 0}}
actors:
  trader: {person: meridian, at: haven_station}
  ada: {player: pilot, at: haven_station, carries: {}}
steps:
  - expect: {event: line, line: escort_offer}
    within: 20min
  - {reply: accept, by: ada}
  - wait: 1s
  - log_out: ada
  - wait: 100s
  - expect: {actor: trader, place: haven_station}
    within: 60min
  - log_in: ada
  - {follow: trader, by: ada}
  - wait: 15min
never:
  - {event: gain}
