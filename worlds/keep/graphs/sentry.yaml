# The portcullis is down from when a sentry is badly hurt until one is whole and at ease.
flags:
  alarm: false
root:
  rules:
    - when: self.health < 60% and not flag.alarm
      do: {set: {flag.alarm: true}}
      fall_through: true
    - when: flag.alarm and self.health == 100% and not self.in_combat
      do: [wait: 2min, set: {flag.alarm: false}]
      fall_through: true
    - do: garrison
