# A monster's whole life: it idles near home, meets enemies as its kind's temper says, calls for
# help, fights, and goes home when the fight is over or hopeless. The first rule that matches wins;
# one that falls through lets the rules below it run too. To vary it, extend it.
parameters:
  roam: 6
  least_rest: 2s
  most_rest: 5s
  fetch_below: 0%
  flee_below: 0%
  flee_to: 25
root:
  rules:
    - name: give_up
      when: self.in_combat and (self.past_leash or self.thwarted)
      do: evade
    - name: notice
      when: self.aggressive and not self.in_combat and self.sees_enemy
      do: engage
      fall_through: true
    - name: aim
      when: self.in_combat
      do: choose_target
      fall_through: true
    - name: go_back
      when: self.fight_over
      do: evade
    - name: call
      when: self.in_combat
      do: call_for_help
      fall_through: true
    - name: fetch
      when: self.health <= fetch_below and self.can_fetch_help
      do: fetch_help
    - name: shy
      when: self.timid and (self.has_target or self.sees_enemy)
      do: [flee: flee_to, calm_down]
    - name: hurt
      when: self.has_target and self.health <= flee_below
      do: {flee: flee_to}
    - name: fight
      when: self.has_target
      do: attack
    - name: patrol
      when: self.patrols
      do: patrol
    - name: idle
      do:
        - wait: {for: least_rest, up_to: most_rest}
        - wander: roam
