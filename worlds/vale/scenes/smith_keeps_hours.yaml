about: The smithy is open only while Dunstan is in it, and his tools stay in his chest overnight.
time: "17:30"
actors:
  ada: {player: adventurer, at: smithy, carries: {coin: 100}}
  dunstan: {person: dunstan}
steps:
  - expect: {actor: dunstan, activity: forge, wears: hammer}
  - {buy: sword, from: smithy_rack, by: ada}
  - expect: {actor: dunstan, place: smiths_house, items: {hammer: 0, apron: 0}}
    within: 90 game minutes
  - {buy: sword, from: smithy_rack, by: ada, refused: closed}
  - skip: 14 game hours
  - expect: {actor: dunstan, activity: forge, items: {hammer: 1, apron: 1}}
    within: 30 game minutes
