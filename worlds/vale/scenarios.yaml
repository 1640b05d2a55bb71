call_for_help:
  parameters: {below: 70%, radius: 40, rally: 40, clear: 15, per_second: 1, cap: 60}
  money: coin
  source: town_purse
  limit: {every: 20s, burst: 1}
  on_sleep: stay_awake

take_fright:
  script: scenarios/take_fright.lua
  parameters: {below: 0.5, distance: 12}

name_the_murderer:
  script: scenarios/name_the_murderer.lua
  parameters: {radius: 40, hours: 72}
  limit: {every: 20s, burst: 1}
