#include "sim/verbs/appointing.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/far/incidents.h"
#include "sim/far/posts.h"
#include "sim/far/presence.h"
#include "sim/society/appointments.h"
#include "sim/society/pools.h"
#include "sim/society/succession.h"

namespace yonder::verbs {
namespace {

bool deliver_to_pool(SectorState& state, RecordId to, const auto& message) {
  if (to.type() != RecordType::pool) return false;
  society::receive(state.now, state.changes, state.records.change<PoolRecord>(to), message);
  far::place_pool(state, to);
  return true;
}

bool deliver_to_post(SectorState& state, RecordId to, const auto& message) {
  if (to.type() != RecordType::post) return false;
  auto& post = state.records.change<PostRecord>(to);
  const RecordId holder = post.holder;
  society::receive(state.now, state.changes, post, message);
  if (holder && !post.holder) {
    far::note(state, {.type = IncidentType::vacancy,
                      .subject = holder,
                      .name = state.now.world.roles[post.role].name,
                      .subject_name = post.predecessor_name});
  }
  if (post.holder != holder && state.now.world.roles[post.role].on_shift > 0)
    society::review_rota(state.now, state.changes, state.records, post.role);
  far::place_post(state, to);
  return true;
}

void report_latecomer(SectorState& state, const PersonRecord& person, RoleRef role) {
  const World& world = state.now.world;
  const Location here = far::location_of(state, person.id, state.now.time);
  state.reports.push_back(
      fmt::format("{} (person {}), who is at {:.0f},{:.0f} on map '{}', has not reached a post of "
                  "'{}' within its 'patience', and is passed over",
                  person.name, person.id.value, here.position.x, here.position.z,
                  world.atlas.maps[here.map].name, world.roles[role].name));
}

}  // namespace

bool deliver(SectorState& state, RecordId to, const Offer& offer) {
  if (const auto* post = state.records.find<PostRecord>(to)) {
    society::pass_on(state.now, state.changes, *post, offer);
    return true;
  }
  const auto* person = state.records.find<PersonRecord>(to);
  if (!person) return false;
  // A founder starts out with their posts.
  if (society::claim_of(*person, offer.appointment))
    return deliver(state, to, Rota{offer.appointment});
  if (auto objection =
          society::objection_to(state.now.world, *person, offer.appointment, state.now.time)) {
    state.changes.send(offer.appointment.post, state.now.time, std::move(*objection));
  } else {
    far::change_roles(state, to, [&](PersonRecord& changed) {
      society::accept(state.now, state.changes, changed, offer.appointment);
    });
  }
  return true;
}

bool deliver(SectorState& state, RecordId to, const Dismissal& dismissal) {
  const auto* person = state.records.find<PersonRecord>(to);
  if (person && society::claim_of(*person, dismissal.appointment)) {
    if (!dismissal.appointment.arrived)
      report_latecomer(state, *person, dismissal.appointment.role);
    far::change_roles(state, to, [&](PersonRecord& changed) {
      society::be_dismissed(state.now, state.changes, changed, dismissal.appointment);
    });
  }
  return person != nullptr;
}

bool deliver(SectorState& state, RecordId to, const Rota& rota) {
  const Appointment& told = rota.appointment;
  const auto* person = state.records.find<PersonRecord>(to);
  const Appointment* claim = person ? society::claim_of(*person, told) : nullptr;
  if (claim && (claim->turn != told.turn || claim->turns != told.turns)) {
    far::change_roles(state, to, [&](PersonRecord& changed) {
      *std::ranges::find(changed.appointments, told.post, &Appointment::post) = told;
    });
  }
  return person != nullptr;
}

bool deliver(SectorState& state, RecordId to, const Acceptance& acceptance) {
  return deliver_to_post(state, to, acceptance);
}

bool deliver(SectorState& state, RecordId to, const AppointmentEnded& end) {
  return deliver_to_post(state, to, end);
}

bool deliver(SectorState& state, RecordId to, const Vacancy& vacancy) {
  return deliver_to_pool(state, to, vacancy);
}

bool deliver(SectorState& state, RecordId to, const MemberLost& loss) {
  return deliver_to_pool(state, to, loss);
}

bool deliver(SectorState& state, RecordId to, const MemberReturned& returned) {
  return deliver_to_pool(state, to, returned);
}

bool deliver(SectorState& state, RecordId to, const Reservation& reservation) {
  return deliver_to_pool(state, to, reservation);
}

}  // namespace yonder::verbs
