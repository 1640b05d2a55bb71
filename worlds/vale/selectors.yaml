# Whom brains and squads pick. docs/selectors.md describes every key.

# The enemy who would fall soonest. A squad keeps to them, and so fights fewer and fewer.
softest:
  filters: [other.in_leash, other.reachable]
  scores:
    hurt: 2 * (100% - other.health)
    near: -other.distance / 10
    healer: other.is(cleric)
    chosen_already: other.is_target

in_reach:
  filters: [other.in_sight, other.distance < 2]
  scores: {hurt: 100% - other.health, the_squads: other.is_target}

prey:
  scores: {hurt: 100% - other.health, chosen_already: other.is_target}

# The same pipeline finds a friend to heal.
needy_friend:
  among: allies
  filters: [other.in_sight, other.health < 70%]
  scores: {hurt: 100% - other.health, ward: other.is_ward}

wards_attacker:
  filters: [other.attacks_ward]
  scores: {near_the_ward: -other.distance_to(ward)}
