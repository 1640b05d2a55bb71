bleeding: {duration: 6s, damage: 2, max_stacks: 3}
