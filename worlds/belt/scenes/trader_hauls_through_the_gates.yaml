about: From Haven to the refinery, to Terminus and home again, with no player anywhere.
actors:
  trader: {person: meridian}
steps:
  - expect: {actor: trader, task: haul, place: refinery}
    within: 1h
  - expect: {actor: trader, map: narrows, items: {metal: 10}}
    within: 15min
  - expect: {actor: trader, place: terminus_station, items: {metal: 0}}
    within: 15min
  - expect: {actor: trader, place: haven_station}
    within: 15min
