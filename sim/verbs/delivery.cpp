#include "sim/verbs/delivery.h"

#include "sim/combat/health.h"
#include "sim/far/mortality.h"
#include "sim/far/presence.h"
#include "sim/society/succession.h"
#include "sim/verbs/players.h"

namespace yonder::verbs {
namespace {

// Each `deliver` says whether the mail could be applied.

template <class T>
bool deliver(SectorState& state, RecordId, const Arrival<T>& arrival) {
  const T& traveller = arrival.traveller;
  if (traveller.id.type() != T::type || state.records.has(traveller.id)) return false;
  state.records.add(traveller);
  GameTime since = state.now.time;
  // A person walks on from when they crossed, however long the mail took.
  if constexpr (T::type == RecordType::person) since = std::min(since, traveller.located_at);
  far::settle_in(state, traveller.id, since);
  return true;
}

bool deliver(SectorState& state, RecordId to, const Login& login) {
  if (to.type() != RecordType::player) return false;
  log_in(state, to, login.ticket);
  return true;
}

bool deliver(SectorState& state, RecordId to, const KillOrder& order) {
  Act act{.id = order.act, .at = state.now.time, .action = "kill", .subject = to};
  act.done = far::is_alive(state, to);
  if (act.done)
    act.result = far::kill(state, to, {}, order.cause);
  else
    act.refusal = "that record is not of anyone alive";
  state.changes.acts.push_back(std::move(act));
  return true;
}

// An offer may change someone's schedule and kind, so they go on afresh from where they stand.
bool deliver(SectorState& state, RecordId to, const Offer& offer) {
  if (to.type() != RecordType::person) return false;
  const bool alive = far::is_alive(state, to);
  const Location here = far::location_of(state, to);
  const Body* body = alive ? state.bodies.find(to) : nullptr;
  if (body) far::unbody(state, body->handle);
  auto& person = state.records.change<PersonRecord>(to);
  if (alive) {
    person.location = here;
    person.located_at = state.now.time;
    person.health = combat::healed(state.now.world, person.kind, person.health, state.now.time);
  }
  society::receive(state.now, state.changes, person, offer);
  far::settle_in(state, to, state.now.time);
  return true;
}

template <class T>
bool deliver_to(SectorState& state, RecordId to, const auto& message) {
  if (to.type() != T::type) return false;
  society::receive(state.now, state.changes, state.records.change<T>(to), message);
  far::settle_in(state, to, state.now.time);
  return true;
}

bool deliver(SectorState& state, RecordId to, const Acceptance& acceptance) {
  return deliver_to<PostRecord>(state, to, acceptance);
}
bool deliver(SectorState& state, RecordId to, const AppointmentEnded& end) {
  return deliver_to<PostRecord>(state, to, end);
}
bool deliver(SectorState& state, RecordId to, const Vacancy& vacancy) {
  return deliver_to<PoolRecord>(state, to, vacancy);
}
bool deliver(SectorState& state, RecordId to, const MemberLost& loss) {
  return deliver_to<PoolRecord>(state, to, loss);
}

}  // namespace

void deliver_mail(SectorState& state, const std::vector<Mail>& mail) {
  if (state.inbox.empty() && mail.empty()) return;
  state.inbox.insert(state.inbox.end(), mail.begin(), mail.end());
  for (Mail& piece : std::exchange(state.inbox, {})) {
    const auto apply = [&](const auto& message) {
      return deliver(state, piece.to_record, message);
    };
    if (piece.at > state.now.time)
      state.inbox.push_back(std::move(piece));
    else if (piece.to_record && !state.records.has(piece.to_record))
      state.changes.returned.push_back(piece.id);
    else if (std::visit(apply, piece.message))
      state.changes.consumed.push_back(piece.id);
    else
      state.changes.parked.push_back({piece.id, "it does not suit the record that it names"});
  }
}

}  // namespace yonder::verbs
