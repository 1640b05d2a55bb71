# What befalls the vale, watched or not. docs/events.md describes every key.

# The dragon lands on Ashford's green and fights whoever stands up to it, while the thatch burns all
# over town. It knows its own. Killing it, there or in its lair, buys the vale 120 days of peace.
dragon_over_ashford: &raid
  sector: town
  every: {least: 40 game days, most: 70 game days}
  at: "17:00"
  when: days_since_death(dragon_slain) > 120
  lasts: 2 game hours
  flags: {dragon_over_ashford: true}
  line: dragon_is_coming
  end_line: dragon_is_gone
  strikes: {count: [2, 6], cause: dragon fire, whom: not self.has_role(cultist) and self.kind != child}
  monster: {kind: dragon, place: green, attacks: 2, whom: self.kind == guard}

dragon_over_saltmere:
  <<: *raid
  sector: harbour
  flags: {dragon_over_saltmere: true}
  monster: {kind: dragon, place: strand, attacks: 2, whom: self.kind == guard}

winter_storm:
  places: [north_pier, south_pier]
  at: "09:00"
  months: Frost-Yule
  chance: 4%
  lasts: 1 game hour
  line: storm_breaks
  strikes: {count: [1, 3], cause: drowned}

marsh_fever:
  sector: harbour
  at: "06:00"
  months: Haying
  dates: 10
  chance: 75%
  lasts: 12 game days
  strikes: {share: 6%, whom: not self.has_role(apothecary)}

cave_in:
  places: mine
  at: "11:00"
  days: Mon-Thu
  chance: 4%
  strikes: {count: [1, 3], cause: rockfall}

kitchen_fire:
  sector: town
  every: {least: 30 game days, most: 60 game days}
  at: "18:00"
  strikes: {count: [1, 4], cause: house fire}

winter_cough:
  sector: town
  at: "06:00"
  months: Yule
  dates: 5
  lasts: 20 game days
  strikes: {share: 10%}
