# Commands that this world adds for players. docs/commands.md describes every key.
wish:
  cooldown: 30s
  arguments:
    coins: {type: integer, min: 1, max: 10, default: 1}

ply:
  cooldown: 10s
  arguments:
    who: {type: entity, reach: 4}
