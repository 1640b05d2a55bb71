#include "sim/combat/relations.h"

#include <algorithm>
#include <limits>

#include "sim/state/standing.h"

namespace yonder::combat {
namespace {

Pvp pvp_at(const World& world, Spaces& spaces, Location location) {
  const EngagementRules& rules = world.engagement;
  const auto on_map = rules.pvp_on_maps.find(location.map);
  Pvp rule = on_map == rules.pvp_on_maps.end() ? rules.pvp : on_map->second;
  if (spaces[location.map].area_at(location.position) == AreaKind::safe) rule = Pvp::closed;
  float smallest = std::numeric_limits<float>::infinity();
  for (const auto& [ref, there] : rules.pvp_in_places) {
    const PlaceDef& place = world.atlas.places[ref];
    const Vec3 size = place.region.max - place.region.min;
    if (place.map != location.map || size.x * size.z >= smallest ||
        !place.covers(location.position))
      continue;
    smallest = size.x * size.z;
    rule = there;
  }
  return rule;
}

bool at_war(const World& world, const Body& one, const Body& other) {
  return standing_of(world, one, other) == Standing::hostile ||
         // NOLINTNEXTLINE(readability-suspicious-call-argument): it is asked both ways
         standing_of(world, other, one) == Standing::hostile;
}

bool serves(const Body& minion, const Body& other) {
  const BodyHandle summoner = minion.vitals.summoner;
  return summoner && (summoner == other.handle || summoner == other.vitals.summoner);
}

}  // namespace

bool may_harm(const World& world, Spaces& spaces, const Body& user, const Body& target) {
  if (user.handle == target.handle || target.state == BodyState::evading) return false;
  if (user.beaten || target.beaten) return false;
  if (serves(user, target) || serves(target, user)) return false;
  if (sides_with_players(user) && sides_with_players(target)) {
    const Pvp rule =
        std::min(pvp_at(world, spaces, user.location), pvp_at(world, spaces, target.location));
    return rule == Pvp::open || (rule == Pvp::factions && at_war(world, user, target));
  }
  return standing_of(world, user, target) != Standing::friendly || are_fighting(user, target);
}

bool is_foe(const World& world, Spaces& spaces, const Body& user, const Body& target) {
  if (!may_harm(world, spaces, user, target)) return false;
  if (are_enemies(world, user, target)) return true;
  // A stray blow starts no brawl among the neutral, except between the hunter and the hunted.
  return sides_with_players(user) != sides_with_players(target) &&
         user.id.type() != RecordType::person && target.id.type() != RecordType::person;
}

bool may_help(const World& world, const Body& user, const Body& target) {
  if (user.handle == target.handle) return true;
  return target.state != BodyState::evading &&
         standing_of(world, user, target) == Standing::friendly && !are_fighting(user, target);
}

}  // namespace yonder::combat
