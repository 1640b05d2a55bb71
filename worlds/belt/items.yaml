credits: {currency: true}

ore: {stack: 10, price: 20}
metal: {stack: 10, price: 60}
machinery: {stack: 2, price: 300}
repair_kit: {stack: 5, price: 120, use: patch_hull}
shield_booster: {slot: module, modifiers: {shield: 200}, price: 2500}
