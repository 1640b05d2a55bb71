# Journeys, holy days, the cult and alarms. Everyday life is in schedules.csv, and both files make one
# table, in which the highest priority wins: home 0, leisure 1 to 5, work 10, and these above them.

# The Salt Road takes some two hours from market to market. Carters lie a night at the Anchor.
- {role: carter, days: [Mon, Thu], from: "07:00", to: "18:00", place: fish_market, activity: haul, priority: 10}
- {role: carter, days: [Mon, Thu], from: "18:00", to: "07:00", place: anchor_rooms, activity: sleep, priority: 10}
- {role: carter, days: [Tue, Fri], from: "07:00", to: "12:00", place: common_room, activity: eat, priority: 10}
- {role: carter, days: [Tue, Fri], from: "12:00", to: "17:00", place: my.workplace, activity: haul, priority: 10}
- {role: salter, days: Mon-Fri, from: "08:00", to: "16:00", place: my.workplace, activity: haul, priority: 10}
- {role: salter, days: Marketday, from: "06:00", to: "15:00", place: market, activity: trade, priority: 10}
- {role: pilgrim_guide, from: "08:00", to: "16:00", place: my.workplace, activity: [pray, chat], stay: 4 game hours, priority: 10}
- {role: pilgrim_guide, dates: 10-12, from: "06:00", to: "15:00", place: hermitage, activity: pray, priority: 11}

# Dangerous work: wolves den in the high seam, and highwaymen camp in the copse.
- {role: miner, months: [Haying, Harvest], dates: 20, from: "05:30", to: "16:00", place: high_seam, activity: dig, priority: 11}
- {role: warden, shift: on, days: Wed, from: "08:00", to: "14:00", place: thieves_copse, activity: stand_watch, priority: 11}

# Restday
- {role: priest, days: Restday, from: "09:00", to: "12:00", place: chancel, activity: preach, priority: 15}
- role: townsman
  days: Restday
  from: "09:30"
  to: "11:30"
  when: not self.has_role(guard) and (self.temperament == pious or self.chance(30%))
  place: nave
  activity: pray
  priority: 9
- role: portsman
  days: Restday
  from: "09:30"
  to: "11:30"
  when: self.temperament == pious or self.chance(40%)
  place: sea_shrine
  activity: pray
  priority: 9

# Once a month, and once a year.
- {role: mayor, dates: 1, from: "12:00", to: "14:00", place: square, activity: preach, priority: 15}
- role: [townsman, crofter]
  months: Harvest
  dates: 45-46
  from: "17:00"
  to: "01:00"
  when: not self.has_role(guard) and self.chance(45%)
  place: green
  activity: {dance: 3, drink: 2, eat: 1, chat: 1}
  stay: 1 game hour
  priority: 20
- role: portsman
  months: [Thaw, Frost-Yule]
  dates: 30
  from: "18:00"
  to: "23:00"
  when: self.chance(50%)
  place: strand
  activity: dance
  mode: loose
  priority: 20

# The Ember Circle meets under the chapel on Friday nights, and at the stones on the 13th. A blow
# does not break its trance.
- role: [cultist, hierophant]
  days: Friday
  from: "22:30"
  to: "03:00"
  place: crypt
  activity: chant
  combat: ignore
  priority: 30
- role: [cultist, hierophant]
  dates: 13
  from: "22:00"
  to: "03:00"
  place: standing_stones
  activity: chant
  combat: ignore
  priority: 31

# Those whom the watch holds after a murder. See quests/embers_due.yaml.
- {role: under_suspicion, from: "21:00", to: "23:00", place: nave, activity: pray}
- {role: under_suspicion, from: "23:00", to: "21:00", place: taproom, activity: rest}

# While there are bandits about, the captain joins the guards at the gate.
- {role: captain, from: "07:00", to: "18:00", when: flag.bandits_roused, place: gatehouse, activity: stand_watch, priority: 40}

# When the dragon comes, people run home and the wardens turn out. Afterwards the pious mourn.
- {role: [townsman, town_child], from: "16:00", to: "20:00", when: flag.dragon_over_ashford and self.kind != guard, place: my.home, activity: pray, priority: 50}
- {role: [portsman, port_child], from: "16:00", to: "20:00", when: flag.dragon_over_saltmere and self.kind != guard, place: my.home, activity: pray, priority: 50}
- {role: warden, shift: on, from: "16:00", to: "20:00", when: flag.dragon_over_ashford, place: green, activity: stand_watch, priority: 50}
- {role: townsman, from: "09:00", to: "11:00", when: deaths(burnt) > 0 and self.temperament == pious, place: nave, activity: pray, priority: 15}

# The hermit holds no role, so his day is his own.
- {person: eremon, from: "05:00", place: my.home, activity: {pray: 1, read: 1, cook: 1}, stay: 5 game hours}
- {person: eremon, from: "20:00", place: my.home, activity: sleep}
