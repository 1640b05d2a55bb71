# Two of a pack bite at a time. The rest surround the prey, and wait for their turn.
extends: monster
overrides:
  fight:
    rules:
      - {when: self.may_attack, do: attack}
      - name: surround
        do: {intention: {shown_as: circling, do: [go_to_point: {query: encircle, again_after: 1s}, face: target]}}
  idle:
    rules:
      - {when: self.has_lead, do: {investigate: run}}
      - {when: self.follows, do: keep_formation}
      - do: [wait: {for: 2s, up_to: 5s}, wander: 8]
