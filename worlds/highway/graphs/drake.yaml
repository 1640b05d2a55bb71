# Lies still until somebody comes close.
root:
  rules:
    - when: self.in_combat and (self.past_leash or self.thwarted)
      do: evade
    - when: not self.in_combat and self.sees_enemy
      do: engage
      fall_through: true
    - when: self.in_combat
      do: choose_target
      fall_through: true
    - when: self.fight_over
      do: evade
    - when: self.has_target
      do: attack
