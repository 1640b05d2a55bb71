#include "sim/far/assigning.h"

#include <algorithm>

#include "sim/far/posts.h"
#include "sim/society/roles.h"

namespace yonder::far {

void assign_role(SectorState& state, RecordId id, RoleRef role) {
  const auto* person = state.records.find<PersonRecord>(id);
  if (!person || !person->health.alive() || society::holds(*person, role)) return;
  change_roles(state, id, [&](PersonRecord& changed) {
    changed.appointments.push_back({.role = role, .assigned = true});
  });
}

void revoke_role(SectorState& state, RecordId id, RoleRef role) {
  const auto* person = state.records.find<PersonRecord>(id);
  const auto is_it = [&](const Appointment& it) { return it.assigned && it.role == role; };
  if (!person || !person->health.alive() || std::ranges::none_of(person->appointments, is_it))
    return;
  change_roles(state, id,
               [&](PersonRecord& changed) { std::erase_if(changed.appointments, is_it); });
}

}  // namespace yonder::far
