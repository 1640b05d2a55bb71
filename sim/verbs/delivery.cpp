#include "sim/verbs/delivery.h"

#include "sim/far/events/events.h"
#include "sim/far/mortality.h"
#include "sim/far/presence.h"
#include "sim/far/thinking.h"
#include "sim/far/tidings.h"
#include "sim/society/appointments.h"
#include "sim/society/flags.h"
#include "sim/verbs/admitting.h"
#include "sim/verbs/appointing.h"
#include "sim/verbs/carrying.h"
#include "sim/verbs/directing.h"
#include "sim/verbs/parties.h"
#include "sim/verbs/players.h"
#include "sim/verbs/rewarding.h"

namespace yonder::verbs {
namespace {

// Each `deliver` says whether the mail could be applied.
using verbs::deliver;  // NOLINT(misc-unused-using-decls): a generic lambda below uses it

template <class T>
bool deliver(SectorState& state, RecordId, const Arrival<T>& arrival) {
  const T& traveller = arrival.traveller;
  if (traveller.id.type() != T::type || state.records.has(traveller.id)) return false;
  state.records.add(traveller);
  GameTime since = state.now.time;
  // A person walks on from when they crossed, however long the mail took.
  if constexpr (T::type == RecordType::person) since = std::min(since, traveller.located_at);
  if constexpr (T::type == RecordType::player) admit_traveller(state, traveller.id);
  if constexpr (T::type == RecordType::person)
    state.events.raised.push_back({.source = traveller.id, .topic = topic::entered});
  far::settle_in(state, traveller.id, since);
  return true;
}

bool deliver(SectorState& state, RecordId to, const Login& login) {
  if (to.type() != RecordType::player) return false;
  log_in(state, to, login.ticket);
  return true;
}

bool answer(SectorState& state, Act act, const graph::Objection& objection) {
  act.at = state.now.time;
  act.done = !objection;
  act.refusal = objection.value_or("");
  state.changes.acts.push_back(std::move(act));
  return true;
}

bool deliver(SectorState& state, RecordId to, const KillOrder& order) {
  Act act{.id = order.act, .action = "kill", .subject = to};
  if (!far::is_alive(state, to)) return answer(state, act, "they are dead already");
  // Nobody gains by an operator's kill.
  if (Body* body = state.bodies.find(to)) body->contributions.clear();
  act.result = far::kill(state, to, {}, order.cause);
  return answer(state, act, std::nullopt);
}

bool deliver(SectorState& state, RecordId to, const DeletionOrder& order) {
  if (to.type() != RecordType::player) return false;
  return answer(state, {.id = order.act, .action = "delete", .subject = to},
                delete_character(state, to));
}

bool deliver(SectorState& state, RecordId to, const InterruptOrder& order) {
  return answer(state, {.id = order.act, .action = "interrupt", .subject = to},
                interrupt(state, to, order.graph, order.arguments));
}

bool deliver(SectorState& state, RecordId to, const SignalOrder& order) {
  return answer(state, {.id = order.act, .action = "signal", .subject = to},
                signal(state, to, order.signal));
}

bool deliver(SectorState& state, RecordId to, const StartOrder& order) {
  if (to.type() != RecordType::event) return false;
  return answer(state, {.id = order.act, .action = "start", .subject = to},
                far::start_event(state, to) ? graph::Objection() : "it is going on already");
}

bool deliver(SectorState& state, RecordId to, const AttachOrder& order) {
  return answer(state,
                {.id = order.act, .action = order.attach ? "attach" : "detach", .subject = to},
                attach(state, to, order.scenario,
                       order.attach ? Attachment::attached : Attachment::detached));
}

bool deliver(SectorState& state, RecordId, const WorldNews& news) {
  for (const Happening& happening : news.happenings)
    state.events.raised.emplace_back(happening).elsewhere = true;
  return true;
}

bool deliver(SectorState& state, RecordId, const DeathNews& news) {
  far::hear_news(state, news);
  return true;
}

template <class T>
bool deliver_to(SectorState& state, RecordId to, const auto& message) {
  if (to.type() != T::type) return false;
  society::receive(state.now, state.changes, state.records.change<T>(to), message);
  far::settle_in(state, to, state.now.time);
  return true;
}

// A sector keeps no copy while content has no flags, and then has no use for news of them.
bool deliver_to_flags(SectorState& state, const auto& message) {
  const RecordId copy = far::flags_of(state);
  return !copy || !state.now.sector || deliver_to<FlagsRecord>(state, copy, message);
}
bool deliver(SectorState& state, RecordId, const FlagNews& news) {
  return deliver_to_flags(state, news);
}
bool deliver(SectorState& state, RecordId, const FlagsWanted& request) {
  return deliver_to_flags(state, request);
}

// For a person who is buried. Only those who wait for an answer get one.
void answer_for_the_dead(SectorState& state, const Mail& piece) {
  std::visit(
      [&]<class T>(const T& message) {
        if constexpr (std::is_same_v<T, Offer>) {
          society::refuse_for_the_buried(state.now, state.changes, piece.to_record, message);
        } else if constexpr (requires { message.act; }) {
          const std::string_view action = T::kind.substr(0, T::kind.rfind("_order"));
          answer(state,
                 {.id = message.act, .action = std::string(action), .subject = piece.to_record},
                 "they are dead already");
        }
      },
      piece.message);
  state.changes.consumed.push_back(piece.id);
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
    else if (piece.to_the_dead && !state.records.has(piece.to_record))
      answer_for_the_dead(state, piece);
    else if (piece.to_record && !state.records.has(piece.to_record))
      state.changes.returned.push_back(piece.id);
    else if (std::visit(apply, piece.message))
      state.changes.consumed.push_back(piece.id);
    else
      state.changes.parked.push_back({piece.id, "it does not suit the record that it names"});
  }
}

}  // namespace yonder::verbs
