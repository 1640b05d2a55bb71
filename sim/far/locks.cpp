#include "sim/far/locks.h"

#include <algorithm>

#include "sim/far/assigning.h"
#include "sim/far/rethinking.h"
#include "sim/far/travel.h"
#include "sim/society/knowledge/rumours.h"

namespace yonder::far {
namespace {

void change_locks(SectorState& state, RecordId id, const auto& edit) {
  Itinerary* itinerary = state.itineraries.find(id);
  if (!itinerary) return;
  std::vector<Lock>& locks = society::change_affairs(state.records, id).locks;
  edit(locks);
  std::erase_if(locks, [&](const Lock& it) { return it.until <= state.now.time; });
  if (locks.size() > max_locks) locks.erase(std::ranges::min_element(locks, {}, &Lock::priority));
  // Here and not at their turn, so that no commit has the one without the other.
  note_location(state, id);
  rethink(state, *itinerary);
}

}  // namespace

void lock(SectorState& state, RecordId id, const Lock& added) {
  change_locks(state, id, [&](std::vector<Lock>& locks) {
    std::erase_if(locks, [&](const Lock& it) {
      return it.owner == added.owner && it.priority == added.priority;
    });
    locks.push_back(added);
  });
}

void give_alibi(SectorState& state, RecordId id, const Alibi& alibi) {
  if (!state.itineraries.find(id)) return;
  std::vector<Alibi>& alibis = society::change_affairs(state.records, id).alibis;
  if (alibis.size() >= max_alibis) alibis.erase(alibis.begin());
  alibis.push_back(alibi);
}

void follow_direction(SectorState& state, RecordId id, const Direction& direction) {
  if (direction.lifts_from >= 0) {
    change_locks(state, id, [&](std::vector<Lock>& locks) {
      std::erase_if(locks, [&](const Lock& it) {
        return it.owner == direction.owner && it.priority >= direction.lifts_from;
      });
    });
  }
  for (const Lock& added : direction.locks) lock(state, id, added);
  for (const Alibi& alibi : direction.alibis) give_alibi(state, id, alibi);
  // Last, since a change of roles may take them through a gate.
  const Catalog<RoleDef>& roles = state.now.world.roles;
  if (const RoleRef role = roles.find(direction.joins)) assign_role(state, id, role);
  if (const RoleRef role = roles.find(direction.leaves)) revoke_role(state, id, role);
}

}  // namespace yonder::far
