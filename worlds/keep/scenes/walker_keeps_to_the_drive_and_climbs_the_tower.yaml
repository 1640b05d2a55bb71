about: The cobbles are worth a detour, the pond is no ground for a delver, and a ladder is.
actors:
  ada: {player: delver, at: {map: bailey, x: 3.5, z: 23}}
steps:
  - {move: ada, to: {map: bailey, x: 11, z: 11}, refused: unreachable}
  - {move: ada, to: {map: bailey, x: 3.5, z: 1}}
  - expect: {actor: ada, area: road}
  - {move: ada, to: tower_top}
  - expect: {actor: ada, place: tower_top}
  - {move: ada, to: shrine}
  - expect: {actor: ada, area: safe}
