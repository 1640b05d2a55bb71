# Everybody has an enemy, so that nobody's senses rest.
wardens:
folk: {enemies: [vermin]}
herd: {enemies: [vermin]}
red: {enemies: [blue]}
blue: {enemies: [red]}
vermin: {enemies: [wardens]}
