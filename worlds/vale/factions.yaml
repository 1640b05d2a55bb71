# Members attack their enemies on sight. Anyone fights back.
players:
townsfolk:
watch:
  enemies: [wild]
wild:
  enemies: [players]
grazers:
timid:
  enemies: [players] # its graph runs from them
goblins:
  enemies: [players, wild]
