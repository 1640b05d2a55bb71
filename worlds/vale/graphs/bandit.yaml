# Weighs fighting against hiding, and plans its fights. Only one bandit in a sector shoots at a
# time, and attacking any of them puts the town's watch on alert.
blackboard:
  loaded: true
sector:
  shooters: 0
flags:
  bandits_roused: false
beliefs:
  fear: if(self.in_combat, 100% - self.health, 0%)
  strayed: self.distance_from_home > self.leash or target.unreachable_for >= 5s

root:
  rules:
    - when: event.damaged
      do: {set: {flag.bandits_roused: true}}
      fall_through: true
    - when: self.sees_enemy and not self.in_combat and self.health > 50%
      do: engage
      fall_through: true
    - {when: self.in_combat, do: choose_target, fall_through: true}
    - {when: self.in_combat and strayed, do: evade}
    - do:
        desires:
          among:
            hide:
              score: fear
              when: self.has_target
              do: {run_away: {distance: 20}}
            fight:
              score: 100% - fear
              when: self.has_target
              shown_as: running_to_attack
              do: {plan: strike_a_blow}
            lurk:
              score: 10%
              do: [wait: {for: 4s, up_to: 9s}, wander: 4]

tasks:
  strike_a_blow:
    methods:
      - name: from_afar
        when: target.distance > 4
        steps: [get_ready, shoot]
      - name: hand_to_hand
        steps: [force_success: {time_limit: {for: 2s, do: attack}}]
  get_ready:
    methods:
      - {when: loaded, steps: [close_in: 12]}
      - steps: [together: [reload, close_in: 12]]
  reload:
    do: {wait: 2s}
    effects: {loaded: true}
  shoot:
    when: loaded
    effects: {loaded: false}
    do:
      machine:
        states:
          waiting:
            transitions:
              - {when: sector.shooters == 0, to: aiming}
          aiming:
            enter: {set: {sector.shooters: sector.shooters + 1}}
            do: {use_skill: crossbow}
            exit: {set: {sector.shooters: sector.shooters - 1}}
            ends: success
