# A state machine: it grazes until it is hit, paws the ground, and charges. Nearly dead, it bolts.
root:
  machine:
    transitions:
      - when: >-
          self.in_combat and
          (self.distance_from_home > self.leash or target.unreachable_for >= 5s)
        to: giving_up
    states:
      grazing:
        do: [wait: {for: 3s, up_to: 8s}, wander: 6]
        transitions:
          - {on: damaged, to: angry}
          - {when: self.in_combat, to: angry}
      angry:
        enter: choose_target
        states:
          pawing:
            transitions:
              - {on: damaged, to: charging}
              - {after: 1s, to: charging}
          charging:
            do:
              service: {every: 1s, run: choose_target, do: attack}
        transitions:
          - {when: not self.in_combat, to: grazing}
          - {when: self.health < 20%, to: bolting}
      bolting:
        do: {run_away: {distance: 12}}
        transitions:
          - {on: done, to: grazing}
      giving_up:
        do: evade
        transitions:
          - {on: done, to: grazing}
