about: On Monday a carter leaves Ashford for Saltmere, and passes a player who waits by the Salt Road.
time: "06:00"
actors:
  ada: {player: adventurer, at: {map: downs, x: 84, z: 42}}
  carter: {person: mill_lane.4.head}
steps:
  - skip: 1 game hour
  - expect: {actor: carter, near: true, state: moving, distance: {from: ada, most: 4}}
    within: 3 game hours
  - {talk: carter, by: ada}
  - expect: {event: line, line: road_news}
  - skip: 3 game hours
  - expect: {actor: carter, map: harbour, place: fish_market, items: {cloth: 5}}
