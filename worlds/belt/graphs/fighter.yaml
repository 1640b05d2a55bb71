# An armed ship: it flies its round or loiters near home, engages enemies on sight, calls its friends,
# and breaks off at its leash.
parameters:
  roam: 600
root:
  rules:
    - name: give_up
      when: self.in_combat and self.past_leash
      do: evade
    - name: notice
      when: not self.in_combat and self.sees_enemy
      do: engage
      fall_through: true
    - name: aim
      when: self.in_combat
      do: choose_target
      fall_through: true
    - name: call
      when: self.in_combat
      do: call_for_help
      fall_through: true
    - name: pursue
      when: self.has_target and target.wanted
      do:
        intention: {shown_as: pursuing_the_wanted, do: attack}
    - name: fight
      when: self.has_target
      do: attack
    - name: patrol
      when: self.patrols
      do: patrol
    - name: loiter
      do:
        - wait: {for: 4s, up_to: 10s}
        - wander: roam
