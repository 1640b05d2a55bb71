about: The High Street takes him over the edge of the player's cells, and he does not turn back.
time: "16:30"
actors:
  ada: {player: adventurer, at: manor}
  warden: {person: wardens.1.head, at: green}
steps:
  - expect: {actor: warden, near: true, state: moving}
  - expect: {actor: warden, near: false, place: west_gate}
    within: 1 game hour
