# Members attack their enemies on sight. Anyone fights back.
players:
townsfolk:
watch:
  enemies: [wild, raiders, dragon]
  hunts_wanted: true # once a witness has named them
wild:
  enemies: [players]
grazers:
timid:
  enemies: [players] # its graph runs from them
goblins:
  enemies: [players, wild]
raiders:
  enemies: [players, townsfolk, watch]
dragon:
  enemies: [players]
brigands:
  enemies: [players, deserters]
deserters:
  enemies: [players, brigands]
