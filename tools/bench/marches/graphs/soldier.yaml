root:
  rules:
    - {when: self.in_combat and (self.past_leash or self.thwarted), do: evade}
    - {when: not self.in_combat and self.sees_enemy, do: engage, fall_through: true}
    - {when: self.in_combat, do: choose_target, fall_through: true}
    - {when: self.in_combat, do: call_for_help, fall_through: true}
    - {name: fight, when: self.has_target, do: attack}
    - {when: self.has_lead, do: {investigate: run}}
    - name: idle
      do: [wander: 6, wait: 1s]
