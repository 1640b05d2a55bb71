about: The vale's own command works only at the well, costs coins, and then has to cool down.
runs: 5
actors:
  ada: {player: adventurer, carries: {coin: 25}}
steps:
  - {perform: wish, by: ada, refused: declined}
  - {move: ada, to: well}
  - expect: {actor: ada, place: well}
  - {perform: wish, by: ada, with: {coins: 11}, refused: malformed}
  - {perform: wish, by: ada, with: {coins: 10}}
  - expect: {event: performed, by: ada, command: wish}
  - expect: {actor: ada, items: {coin: 15}, fields: {wishes: 1}}
  - {perform: wish, by: ada, refused: on_cooldown}
  - wait: 30s
  # Twenty coins in all make a wish certain.
  - {perform: wish, by: ada, with: {coins: 10}}
  - expect: {actor: ada, items: {coin: 5}, fields: {wishes: 2}, experience: {least: 25}}
