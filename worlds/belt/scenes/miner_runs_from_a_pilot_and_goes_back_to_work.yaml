about: Her odds against a pilot are 22%, so the first shot sends her to the refinery.
actors:
  miner: {person: pickaxe, at: near_field}
  ada: {player: pilot, at: near_field}
steps:
  - expect: {actor: miner, activity: mine}
    within: 1min
  - {move: ada, to: miner}
  - wait: 10s
  - {use: cannon, by: ada, on: miner}
  - expect: {actor: miner, task: retreat}
    within: 2s
  - expect: {actor: miner, task: retreat, place: refinery}
    within: 2min
  - expect: {actor: miner, task: mine, place: near_field}
    within: 4min
never:
  - {event: hit, by: miner}
