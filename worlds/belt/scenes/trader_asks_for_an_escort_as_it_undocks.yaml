about: Its task raises `undocked`, which its role's scenario hears.
actors:
  trader: {person: meridian}
  ada: {player: pilot, at: haven_station}
steps:
  - expect: {actor: trader, action: work, activity: dock}
    within: 30s
  - expect: {event: line, by: trader, on: ada, line: escort_offer}
    within: 5min
  - expect: {actor: trader, action: go, items: {machinery: 6, credits: 600}}
