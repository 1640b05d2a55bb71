# Hurt, it hides if it can, and otherwise runs. Hidden, it keeps still. When it is both hidden and
# hurt, the order of the rules decides.
beliefs:
  hurt: self.in_combat and self.health < 40%
root:
  rules:
    - name: lie_low
      when: self.hidden
      do: keep_running
    - name: hide
      when: hurt and can_use(vanish)
      do: {use_skill: vanish}
    - name: bolt
      when: hurt
      do: run_away
    - do: monster
