about: The grate bars the vault until the wight is badly hurt, and is still open after a restart.
actors:
  ada: {player: delver, at: undercroft}
  wight: {spawn: wight}
steps:
  - {enter: crypt, by: ada}
  - {move: ada, to: vault, refused: unreachable}
  - {attack: wight, by: ada}
  - expect: {actor: wight, alive: false}
    within: 30s
  - restart: keep
  - {move: ada, to: vault}
  - expect: {actor: ada, place: vault}
