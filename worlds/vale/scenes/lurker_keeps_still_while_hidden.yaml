about: Hidden and hurt, it keeps still, since that rule comes first. Flushed out, it runs.
runs: 5
actors:
  ada: {player: knight, level: 2, at: {map: wilds, x: 100, z: 48}}
  lurker: {monster: lurker, at: {map: wilds, x: 98.5, z: 48}}
steps:
  - {attack: lurker, by: ada}
  - expect: {actor: lurker, status: camouflaged, health: {most: 40%}}
    within: 15s
  - stop: ada
  - forbid: {actor: lurker, state: moving}
    for: 4s
  - {use: sweep, by: ada}
  - expect: {event: hit, by: ada, on: lurker, skill: sweep}
    within: 1s
  - expect: {actor: lurker, status: none, running: bolt, distance: {from: ada, least: 8}}
    within: 4s
