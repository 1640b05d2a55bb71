about: The contract goes through gates and a restart, and is paid once.
runs: 3
stats: {trader: {shield: 100000}, pirate: {health: 1, shield: 0, damage: 0}}
actors:
  trader: {person: meridian, at: haven_station}
  ada: {player: pilot, at: haven_station, carries: {}}
steps:
  - expect: {event: line, line: escort_offer, by: trader, on: ada}
    within: 20min
  - {reply: accept, by: ada}
  - expect: {event: line, line: escort_hired, on: ada}
  - {follow: trader, by: ada}
  - {forbid: {event: gain}, for: 130s}
  - restart: narrows
  - restart: quarry
  - expect: {event: gain, on: ada, item: credits, amount: 600, reason: "scenario:traders_guild"}
    within: 20min
  - expect: {actor: ada, items: {credits: 600, repair_kit: 1}}
never:
  - {event: line, line: escort_lost}
