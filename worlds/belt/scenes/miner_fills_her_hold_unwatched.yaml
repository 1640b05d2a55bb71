actors:
  miner: {person: pickaxe}
steps:
  - expect: {actor: miner, task: mine, action: work, place: near_field}
    within: 3min
  - expect: {actor: miner, items: {ore: 60}}
    within: 10min
  - expect: {actor: miner, place: refinery, items: {ore: 0}}
    within: 3min
  - expect: {actor: miner, task: mine, action: go}
never:
  - {actor: miner, near: true}
