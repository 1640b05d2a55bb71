#include "sim/state/teamwork.h"

#include "sim/state/standing.h"

namespace yonder {
namespace {

const auto* entry_in(const auto& map, const auto& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

const Teamwork& no_teamwork() {
  static const Teamwork none;
  return none;
}

}  // namespace

const InfluenceMap* Teamwork::influence_for(const World& world, const Body& body) const {
  return entry_in(influence, std::pair(faction_of(world, body), body.location.map));
}

const Squad* Teamwork::squad_of(const Body& body) const {
  const Squad* squad = entry_in(squads, body.spawn);
  return squad && squad->member(body.handle) ? squad : nullptr;
}

const Companion* Teamwork::companion_of(const Body& body) const {
  return entry_in(director.companions, body.id);
}

Vicinity::Vicinity(Spaces& spaces) : spaces_(&spaces), teamwork_(&no_teamwork()) {}

std::vector<HeldPoint> Vicinity::reserved_around(const World& world, Tick now, const Body& asker,
                                                 Vec3 centre, float range_m) const {
  std::vector<HeldPoint> reserved;
  if (!neighbours_) return reserved;
  neighbours_->for_each_within(world.atlas, *bodies_, {asker.location.map, centre}, range_m,
                               [&](const Body& other) {
                                 if (other.handle != asker.handle && other.holds_reservation(now) &&
                                     !are_enemies(world, asker, other))
                                   reserved.push_back(other.reservation);
                               });
  return reserved;
}

}  // namespace yonder
