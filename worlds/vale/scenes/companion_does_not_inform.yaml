about: Only Brenna sees Ada's murder, and they walk into town together.
actors:
  ada: {player: adventurer, at: {map: wilds, x: 30, z: 48}}
  brenna: {person: brenna, at: {map: wilds, x: 30, z: 48}}
  tobin: {person: tobin, at: {map: wilds, x: 31, z: 48}, health: 1%}
  guard: {person: osric, at: {map: town, x: 45, z: 18}}
steps:
  - {recruit: brenna, by: ada}
  - {use: strike, by: ada, on: tobin}
  - expect: {event: death, on: tobin}
  - {enter: town, by: ada}
  - {follow: guard, by: ada}
  - forbid: {actor: ada, wanted: true}
    for: 90s
