# Where to stand. docs/point-queries.md describes every key.

# Beside the target or behind it, and away from the other fighters.
flank:
  ring: {around: target, radius: 1.4, points: 12}
  filters: [point.seen_from(target)]
  scores:
    behind: min(point.flank_angle, 110) / 110
    near: -point.distance / 12
  reserve: 1.2

cover:
  cover: {around: self, from: target, radius: 7, spacing: 1}
  filters: [point.in_leash, point.enemy_distance > 3, point.distance_to(target) < 18, point.path_length < 9]
  scores:
    near: -point.distance / 7
    safe: -point.danger

# With no cover at hand: back, and out of danger.
kite:
  ring: {radius: [3, 6], points: 12}
  filters: [point.in_leash, point.distance_to(target) < 15, point.path_length < 9]
  scores:
    apart: min(point.enemy_distance, 10) / 5
    safe: -point.danger
    among_friends: (point.friend_strength - point.enemy_strength) / 10
    near: -point.distance / 20

line_of_fire:
  grid: {radius: 6, spacing: 1}
  filters: [point.in_leash, point.distance_to(target) < 15, point.seen_from(target), point.path_length < 9]
  scores:
    near: -point.distance / 6
    safe: -point.danger

# As far along the way home as a short run goes.
fall_back:
  path: {to: home, spacing: 3}
  scores: {far: "min(point.distance, 12)", safe: -4 * point.danger}

# Out of the prey's reach, and as far as can be from the rest of the pack.
encircle:
  ring: {around: target, radius: 4.5, points: 16}
  filters: [point.seen_from(target)]
  scores:
    apart: min(point.elbow_room, 6) / 3
    behind: point.flank_angle / 180
    near: -point.distance / 12
  reserve: 2
