softest:
  filters: [other.in_leash, other.reachable]
  scores: {hurt: 2 * (100% - other.health), near: -other.distance / 10, chosen_already: other.is_target}
