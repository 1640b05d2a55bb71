# Watches the north. It goes to look at what it hears, and searches where it last saw an enemy.
extends: monster
overrides:
  go_back: {change: {when: self.fight_over and not self.has_lead}}
  fight:
    rules:
      - {when: target.in_sight, do: attack}
      - name: search
        do: [force_success: {intention: {shown_as: searching, do: {investigate: run}}}, calm_down]
  idle:
    rules:
      - name: look_into_it
        when: self.has_lead
        do: {intention: {shown_as: searching, do: investigate}}
      - name: watch
        do: [go_home, face_bearing: 0, wait: 10s]
