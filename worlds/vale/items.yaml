# Prices are in coins, the only currency.
coin: {currency: true}

potion: {stack: 10, price: 8, use: drink_potion}

sword: {slot: hand, modifiers: {damage: 4}, price: 40}
leather_armour: {slot: body, modifiers: {health: 30}, price: 30}
walking_boots: {slot: feet, price: 4}

pelt: {stack: 20, price: 6}
cloth: {stack: 20, price: 10}
