about: When the person whom a player's own quest has cast dies, another takes the part.
with: people
actors:
  ada: {player: adventurer}
  sweetheart: {part: sweetheart, quest: unsigned_letter, for: ada}
steps:
  - {start_quest: unsigned_letter, for: ada}
  - kill: sweetheart
  - wait: 1s
  - expect: {actor: sweetheart, alive: true}
  - expect: {actor: ada, quests: {unsigned_letter: the_pelts}}
  - {abandon: unsigned_letter, by: ada}
  - expect: {actor: ada, quests: {unsigned_letter: abandoned}}
