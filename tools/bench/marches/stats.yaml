armour: {default: 0}
