travellers:
beasts: {enemies: [travellers]}
