# Returns fire while its shield holds, runs when it does not, and otherwise goes about its business.
root:
  rules:
    - when: self.in_combat
      do: choose_target
      fall_through: true
    - when: self.in_combat
      do: call_for_help
      fall_through: true
    - name: run
      when: self.has_target and self.shield < 30%
      do: [flee: 5000, calm_down]
    - name: return_fire
      when: self.has_target and target.distance < 1500
      do: attack
    - do: follow_schedule
