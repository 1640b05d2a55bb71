root:
  rules:
    - do: follow_schedule
