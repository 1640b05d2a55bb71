players:
clergy:
garrison: {enemies: [players]}
