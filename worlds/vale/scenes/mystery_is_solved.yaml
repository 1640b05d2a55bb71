about: The murder happens unwatched, and the culprit first lies and then confesses.
with: people
runs: 3
time: "20:30"
actors:
  ada: {player: adventurer, at: taproom}
  culprit: {part: culprit, quest: embers_due}
  victim: {part: victim, quest: embers_due}
steps:
  - start_quest: embers_due
  - skip: 14 game hours
  - expect: {actor: victim, alive: false}
  - {start_quest: embers_due, for: ada}
  - {enter: town, by: ada}
  - {enter: lanes, by: ada}
  - {enter: chapel, by: ada}
  - {enter: undercroft, by: ada}
  - {move: ada, to: crypt}
  - expect: {actor: ada, quests: {embers_due: the_suspects}, clue: embers_due.letter}
  - {enter: chapel, by: ada}
  - {enter: lanes, by: ada}
  - {enter: town, by: ada}
  - {enter: inn, by: ada}
  - {follow: culprit, by: ada}
  - expect: {actor: ada, distance: {from: culprit, most: 3}}
  - {talk: culprit, by: ada}
  - wait: 1s
  - {reply: where, by: ada}
  - expect: {event: line, line: was_at, by: culprit, parameters: {place: nave}}
  - {reply: accuse, by: ada}
  - expect: {actor: ada, quests: {embers_due: justice}}
  - expect: {event: uncovered, by: ada, on: culprit, role: cultist}
