# Fights as any armed ship does, and otherwise gets on with its role's tasks.
extends: fighter
overrides:
  loiter: follow_schedule
