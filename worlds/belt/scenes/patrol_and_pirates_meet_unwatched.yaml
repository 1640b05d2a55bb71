about: The prowl comes close to the lane, and with no player there the two wings fight it out.
actors:
  pirate: {spawn: pirate_wing}
  patrol: {spawn: narrows_patrol}
steps:
  - expect: {actor: pirate, alive: false}
    within: 1h
never:
  - {actor: pirate, near: true}
  - {actor: patrol, near: true}
