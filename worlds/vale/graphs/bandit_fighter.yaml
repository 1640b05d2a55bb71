# One of a raiding party. The anchor goes straight in, and flankers work their way round.
extends: monster
subgraphs:
  fight_in_squad:
    root:
      rules:
        # Between blows, so that it loses none.
        - name: flank
          when: self.squad_role == flanker and target.distance < 2 and since(strike) < 0.8s and not self.casting
          do: {intention: {shown_as: flanking, do: [go_to_point: flank, wait: 1s]}}
        - name: strike_in_passing
          when: target.distance > 2 and since(strike) >= 1s and finds(in_reach) > 0
          do: {use_skill: {skill: strike, target: in_reach}}
        - do: attack
overrides:
  hurt: {change: {when: squad.order == retreat, do: {intention: {shown_as: retreating, do: [go_to_point: fall_back, wait: 1s]}}}}
  fight: fight_in_squad
  idle:
    rules:
      - {when: self.has_lead, do: {intention: {shown_as: searching, do: investigate}}}
      - {when: self.follows, do: keep_formation}
      - name: celebrate
        when: heard(ogre_slain)
        do: {intention: {shown_as: cheering, do: {wait: 5s}}}
      - do: [wait: {for: 3s, up_to: 6s}, wander: 6]
