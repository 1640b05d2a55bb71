root:
  rules:
    - {when: not self.in_combat and self.sees_enemy, do: engage, fall_through: true}
    - {when: self.in_combat, do: choose_target, fall_through: true}
    - {when: self.has_target, do: attack}
    - do: go_home
