# Never starts a fight, and hits back only at someone within reach.
root:
  rules:
    - when: self.in_combat
      do: choose_target
      fall_through: true
    - when: self.has_target and target.distance > 15
      do: calm_down
    - when: self.has_target and target.distance < 3
      do: attack
    - do: follow_schedule
