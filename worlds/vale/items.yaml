# Prices are in coins, the only currency.
coin: {currency: true}

potion: {stack: 10, price: 8, use: drink_potion}

sword: {slot: hand, modifiers: {damage: 4}, price: 40}
leather_armour: {slot: body, modifiers: {health: 30}, price: 30}
walking_boots: {slot: feet, price: 4}

pelt: {stack: 20, price: 6}
cloth: {stack: 20, price: 10}
salt: {stack: 20, price: 3}
dragon_scale: {stack: 5, price: 400}

ale: {stack: 10, price: 2}
bread: {stack: 10, price: 2, use: eat_food}
herring: {stack: 10, price: 1, use: eat_food}

# What roles bring. With no price, shops will not touch them.
apron: {slot: body}
tabard: {slot: body}
ash_robe: {slot: body}
chain_of_office: {slot: neck}
broom: {slot: hand}
hoe: {slot: hand}
hammer: {slot: hand, modifiers: {damage: 3}}
pick: {slot: hand, modifiers: {damage: 3}}
quarterstaff: {slot: hand, modifiers: {damage: 2}}
cellar_key:
net:
psalter:
red_candle:

# What quests hand out.
letter:
