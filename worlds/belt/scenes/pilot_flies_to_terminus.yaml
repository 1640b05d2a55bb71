about: Two gates and 80 km, none of it level.
actors:
  ada: {player: pilot}
steps:
  - {move: ada, to: haven_market}
  - expect: {actor: ada, place: haven_market}
    within: 10s
  - {enter: narrows, by: ada}
  - {enter: terminus, by: ada}
  - {move: ada, to: terminus_station}
  - expect: {actor: ada, place: terminus_station}
    within: 60s
  - {sell: ore, to: terminus_exchange, by: ada, count: 10}
  - expect: {event: gain, on: ada, item: credits, amount: 180}
