# A squad's graph. Its blackboard is the squad's, so a new leader remembers that they have fled.
blackboard:
  has_fled: false
root:
  rules:
    - {do: give_roles, fall_through: true, cooldown: 2s}
    - when: not squad.in_combat
      do: [give_order: none, set: {has_fled: false}]
    - name: retreat
      when: squad.health < 25% and self.enemy_strength > 2 * self.friend_strength and not has_fled
      do: [give_order: retreat, wait: 3s, set: {has_fled: true}, give_order: none]
    - name: press_on
      do: {give_targets: softest}
