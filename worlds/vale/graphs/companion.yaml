# With a patron it joins their fights, and otherwise follows or holds. With none it keeps its schedule.
root:
  rules:
    - {when: self.in_combat, do: choose_target, fall_through: true}
    - {when: self.has_target and (not self.holding or target.distance < 3), do: attack}
    - {when: self.is_companion and (self.casting or finds(needy_friend) > 0), do: {force_success: use_best_skill}, fall_through: true}
    - {when: self.holding or self.casting, do: {wait: 1s}}
    - {when: self.is_companion, do: {go_to_ward: 3}}
    - do: follow_schedule
