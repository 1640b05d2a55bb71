extends: soldier
overrides:
  idle: {wander: 25}
