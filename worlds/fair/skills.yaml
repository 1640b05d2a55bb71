bite: {range: 2, cooldown: 1s}
