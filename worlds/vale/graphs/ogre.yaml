# Three phases. Each is a state that gives a status, and skills.yaml ties skills to the statuses.
# A fight that drags on brings the last phase early.
root:
  machine:
    transitions:
      - {when: not self.in_combat and not self.fight_over, to: brawling}
    states:
      brawling:
        enter: [lose_status: besieged, lose_status: enraged]
        do: {monster: {roam: 3}}
        transitions:
          - {when: self.health < 65% or self.combat_time > 2min, to: calling_kin}
      calling_kin:
        enter: {gain_status: besieged}
        do: monster
        transitions:
          - {when: self.health < 30% or self.combat_time > 3min, to: raging}
      raging:
        enter: [lose_status: besieged, gain_status: enraged]
        do: monster
