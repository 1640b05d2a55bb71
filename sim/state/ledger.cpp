#include "sim/state/ledger.h"

#include <algorithm>

#include "sim/state/history.h"
#include "sim/state/world.h"

namespace yonder {

std::vector<std::string> sort_names() {
  return {"player", "person", "monster"};
}

RecordType sort_named(const std::string& name) {
  if (name == "player") return RecordType::player;
  if (name == "person") return RecordType::person;
  return name == "monster" ? RecordType::monster : RecordType::none;
}

DeathEntry entry_of(const World& world, const Death& death) {
  const auto name = [](const auto& catalog, auto ref) {
    return ref ? catalog[ref].name : std::string();
  };
  DeathEntry entry{.id = death.id,
                   .at = death.at,
                   .victim = death.victim,
                   .victim_name = death.victim_name,
                   .kind = name(world.kinds, death.kind),
                   .killer = death.killer,
                   .killer_name = death.killer_name,
                   .cause = death.cause,
                   .map = name(world.atlas.maps, death.location.map),
                   .position = death.location.position,
                   .place = name(world.atlas.places, death.place),
                   .near = death.near};
  entry.roles.reserve(death.roles.size());
  for (const RoleRef role : death.roles) entry.roles.push_back(world.roles[role].name);
  return entry;
}

bool matches(const DeathFilter& filter, const DeathEntry& death) {
  const auto suits = []<class T>(const T& wanted, const T& found) {
    return wanted == T{} || wanted == found;
  };
  return suits(filter.victim, death.victim) && suits(filter.killer, death.killer) &&
         suits(filter.sort, death.victim.type()) && suits(filter.victim_name, death.victim_name) &&
         suits(filter.killer_name, death.killer_name) && suits(filter.kind, death.kind) &&
         suits(filter.map, death.map) && suits(filter.place, death.place) &&
         suits(filter.cause, death.cause) &&
         suits(filter.fidelity, death.near ? Fidelity::near : Fidelity::far) &&
         (filter.role.empty() || std::ranges::count(death.roles, filter.role) > 0) &&
         filter.since <= death.at && death.at < filter.before;
}

}  // namespace yonder
