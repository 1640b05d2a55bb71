# A monster that roams wider, and mauls whenever it can.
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
    - when: can_use(maul) or self.casting
      do: {use_skill: {skill: maul}}
    - when: self.has_target
      do: attack
    - do:
        sequence:
          - wait: {for: 3s}
          - wander: {radius: 10}
