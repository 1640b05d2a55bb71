root:
  rules:
    - {do: give_roles, fall_through: true, cooldown: 2s}
    - {when: squad.in_combat, do: {give_targets: softest}}
