# Wanders near home, attacks enemies on sight, fights back, and gives up at the end of its leash.
# The first rule that matches wins; one that falls through lets the rules below it run too.
parameters:
  roam: 6
root:
  rules:
    - name: give_up
      when: >-
        self.in_combat and
        (self.distance_from_home > self.leash or target.unreachable_for >= 5s)
      do: evade
    - when: self.sees_enemy and not self.in_combat
      do: engage
      fall_through: true
    - when: self.in_combat
      do: choose_target
      fall_through: true
    - name: fight
      when: self.has_target
      do: attack
    - name: idle
      do:
        - wait: {for: 2s, up_to: 5s}
        - wander: roam
