about: The case opens though its witness, and the first person sent to find the body, die before the murder.
with: people
time: "20:30"
actors:
  ada: {player: adventurer}
  witness: {part: witness, quest: embers_due}
  finder: {part: finder, quest: embers_due}
steps:
  - start_quest: embers_due
  - skip: 20 game minutes
  - kill: witness
  - kill: finder
  - skip: 12 game hours
  - {start_quest: embers_due, for: ada}
  - expect: {actor: ada, quests: {embers_due: the_crypt}}
