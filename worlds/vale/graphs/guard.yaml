# Keeps to the schedule until there is a fight, and goes back to it afterwards.
root:
  rules:
    - when: >-
        self.in_combat and
        (self.distance_from_home > self.leash or target.unreachable_for >= 5s)
      do: evade
    - when: self.sees_enemy and not self.in_combat
      do: engage
      fall_through: true
    - when: self.in_combat
      do: choose_target
      fall_through: true
    - when: self.has_target
      do: attack
    - do: follow_schedule
