flank:
  ring: {around: target, radius: 1.4, points: 12}
  filters: [point.seen_from(target)]
  scores: {behind: "min(point.flank_angle, 110) / 110", near: -point.distance / 12, safe: -point.danger}
  reserve: 1.2
