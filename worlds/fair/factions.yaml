visitors:
fairgoers:
hounds: {enemies: [visitors]}
