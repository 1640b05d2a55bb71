# Fights as a monster does, and otherwise keeps to the schedule. Anything can wait but a fight.
extends: monster
flags:
  bandits_roused: false
signals: [stand_down]
overrides:
  idle:
    interruptible:
      on:
        stand_down:
          set: {flag.bandits_roused: false}
      do:
        rules:
          - when: flag.bandits_roused
            do:
              intention: {shown_as: on_alert, do: follow_schedule}
          - do: follow_schedule
