#include "sim/verbs/serving.h"

#include <algorithm>

#include "sim/far/errands.h"
#include "sim/far/wardrobe.h"
#include "sim/society/roles.h"
#include "sim/society/secrets.h"
#include "sim/verbs/handling.h"

namespace yonder::verbs {
namespace {

constexpr Tick look_every_ticks = ticks_per_second / 2;

// Someone who is only on the way there gives nothing away.
void show_to_watchers(SectorState& state, const Body& body, const Errand& errand) {
  const World& world = state.now.world;
  const Secrecy& secrecy = world.roles[errand.role].secrecy;
  if (!secrecy.secret || secrecy.uncover_m <= 0 || !body.activity || body.has(Trait::stealthed) ||
      !society::is_by(world.atlas.places[errand.place], body.location, Space::tolerance_m) ||
      !society::holds(state.records.get<PersonRecord>(body.id), errand.role))
    return;
  state.neighbours.for_each_within(
      world.atlas, state.bodies, body.location, secrecy.uncover_m, [&](const Body& watcher) {
        if (watcher.is_player() && watcher.alive() &&
            state.records.get<PlayerRecord>(watcher.id).receipts.size() <
                max_unacknowledged_receipts &&
            check_reach(state, watcher.location, body.location, secrecy.uncover_m) == Refusal::none)
          uncover(state, watcher.id, body.id, errand.role);
      });
}

bool needs_looking_after(const World& world, const PersonRecord& person) {
  return !world.society.kit_items.empty() ||
         std::ranges::any_of(person.appointments, [&](const Appointment& it) {
           return world.roles[it.role].secrecy.secret;
         });
}

}  // namespace

std::vector<RoleRef> secret_roles_of(const SectorState& state, RecordId person, RoleRef only) {
  std::vector<RoleRef> roles;
  if (const auto* record = state.records.find<PersonRecord>(person)) {
    for (const Appointment& it : record->appointments)
      if (it.arrived && state.now.world.roles[it.role].secrecy.secret && (!only || it.role == only))
        roles.push_back(it.role);
  }
  return roles;
}

void uncover(SectorState& state, RecordId player, RecordId person, RoleRef role) {
  if (society::knows(state.now.world, state.records.get<PlayerRecord>(player), person, role))
    return;
  society::uncover(state.now, state.changes, state.records.change<PlayerRecord>(player),
                   {person, state.records.get<PersonRecord>(person).name}, role);
}

void look_after_roles(SectorState& state) {
  for (Body& body : state.bodies) {
    if ((state.now.tick + body.handle.slot) % look_every_ticks != 0 || !body.alive()) continue;
    const auto* person = state.records.find<PersonRecord>(body.id);
    if (!person || !needs_looking_after(state.now.world, *person)) continue;
    const Errand errand = far::errand_of(state, *person, state.now.time);
    if (errand.role != body.dressed_for && !body.in_combat)
      body.dressed_for = far::dress(state, body.id);
    if (errand.role) show_to_watchers(state, body, errand);
  }
}

}  // namespace yonder::verbs
