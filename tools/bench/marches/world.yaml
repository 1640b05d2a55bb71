# The world of `yonder bench near`, `melee` and `arrival`, which add its maps. It uses every system
# that costs a near tick anything, at the default settings.
format: 1
name: marches
calendar: {day: 48min, start: "08:20"}
schedules: {stagger: 20 game minutes}
avoidance: true
players:
  kind: warden
  start: {map: march_0, x: 1, z: 1}
  experience: {levels: 10, first: 1000, growth: 40%}
knowledge:
  rounds: 30 game minutes
  lines:
    was_at: shrug
    was_abroad: shrug
    was_asleep: shrug
    saw: shrug
    saw_many: shrug
    saw_nobody: shrug
    forgot: shrug
    saw_killing: shrug
    heard_of_killing: shrug
    knows_of_body: shrug
    no_news: shrug
sectors:
  marches:
