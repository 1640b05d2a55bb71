extends: soldier
overrides:
  idle: follow_schedule
