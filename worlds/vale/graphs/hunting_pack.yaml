# The whole pack goes for one prey.
root:
  rules:
    - {when: squad.in_combat, do: {give_targets: prey}}
