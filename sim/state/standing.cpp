#include "sim/state/standing.h"

#include <algorithm>

namespace yonder {
namespace {

bool fights(const Body& body, const Body& other) {
  return threat_from(body, other.handle) ||
         std::ranges::count(body.engagement.rivals, other.handle, &Rival::who) > 0;
}

BodyHandle leader_of(const Body& body) {
  return body.vitals.summoner ? body.vitals.summoner : body.handle;
}

bool are_one_band(const World& world, const Body& one, const Body& other) {
  return leader_of(one) == leader_of(other) ||
         (one.spawn && one.spawn == other.spawn && world.spawns[one.spawn].linked);
}

}  // namespace

Standing standing_of(const World& world, const Body& body, const Body& other) {
  if (are_one_band(world, body, other)) return Standing::friendly;
  const FactionRef own = faction_of(world, body);
  const FactionRef theirs = faction_of(world, other);
  if (std::ranges::count(world.factions[own].enemies, theirs) > 0) return Standing::hostile;
  if (world.factions[own].hunts_wanted && is_wanted(other)) return Standing::hostile;
  const bool alike = own == theirs && (body.kind == other.kind ||
                                       (sides_with_players(body) && sides_with_players(other)));
  return alike || std::ranges::count(world.factions[own].friends, theirs) > 0 ? Standing::friendly
                                                                              : Standing::neutral;
}

Percept percept_of(Tick now, const Body& other, std::vector<StatusRef> statuses) {
  statuses.clear();
  for (const HeldStatus& held : other.vitals.statuses) statuses.push_back(held.status);
  return {.who = other.handle,
          .position = other.location.position,
          .health = other.health_fraction(),
          .at = now,
          .casting = other.state == BodyState::casting,
          .wanted = is_wanted(other),
          .statuses = std::move(statuses),
          .facing = other.facing,
          .target = other.target,
          .kind = other.kind};
}

bool are_fighting(const Body& one, const Body& other) {
  // NOLINTNEXTLINE(readability-suspicious-call-argument): it is asked both ways
  return fights(one, other) || fights(other, one);
}

bool are_enemies(const World& world, const Body& one, const Body& other) {
  return standing_of(world, one, other) == Standing::hostile ||
         // NOLINTNEXTLINE(readability-suspicious-call-argument): it is asked both ways
         standing_of(world, other, one) == Standing::hostile || are_fighting(one, other);
}

bool would_help(const World& world, const Body& body) {
  const KindDef& kind = world.kinds[body.kind];
  return !body.is_player() && body.alive() && !body.beaten && body.state != BodyState::evading &&
         body.threat.empty() && kind.temper.helps && kind.graph && !kind.prowess.skills.empty();
}

}  // namespace yonder
