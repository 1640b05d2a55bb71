# Members attack their enemies on sight. Anyone fights back.
players:
monsters:
  enemies: [players]
