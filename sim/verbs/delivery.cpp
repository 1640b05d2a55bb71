#include "sim/verbs/delivery.h"

#include "sim/far/events/events.h"
#include "sim/far/knowledge/witnesses.h"
#include "sim/far/locks.h"
#include "sim/far/presence.h"
#include "sim/far/quests/gazette.h"
#include "sim/far/thinking.h"
#include "sim/far/tidings.h"
#include "sim/society/appointments.h"
#include "sim/society/flags.h"
#include "sim/verbs/admitting.h"
#include "sim/verbs/appointing.h"
#include "sim/verbs/carrying.h"
#include "sim/verbs/directing.h"
#include "sim/verbs/director/bulletins.h"
#include "sim/verbs/obeying.h"
#include "sim/verbs/parties.h"
#include "sim/verbs/players.h"
#include "sim/verbs/quests/upkeep.h"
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

template <class Order>
Act act_for(const Order& order, RecordId subject) {
  const std::string_view action = Order::kind.substr(0, Order::kind.rfind("_order"));
  return {.id = order.act, .action = std::string(action), .subject = subject};
}

template <class Order>
  requires requires(SectorState& state, const Order& order, Act& act) { obey(state, order, act); }
bool deliver(SectorState& state, RecordId to, const Order& order) {
  Act act = act_for(order, to);
  const graph::Objection objection = obey(state, order, act);
  return answer(state, std::move(act), objection);
}

bool deliver(SectorState& state, RecordId, const AppointOrder& order) {
  const graph::Objection objection = pass_on(state, order);
  return !objection || answer(state, act_for(order, order.person), objection);
}

bool deliver(SectorState& state, RecordId to, const Nomination& nomination) {
  if (to.type() != RecordType::person) return false;
  return answer(state,
                {.id = nomination.answer,
                 .action = "appoint",
                 .subject = to,
                 .result = nomination.appointment.post},
                take_up(state, to, nomination));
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

bool deliver(SectorState& state, RecordId, const GazetteNews& news) {
  far::hear_gazette(state, news);
  return true;
}

bool deliver(SectorState& state, RecordId to, const Direction& direction) {
  far::follow_direction(state, to, direction);
  return to.type() == RecordType::person;
}

bool deliver(SectorState& state, RecordId to, const Warrant& warrant) {
  if (to.type() != RecordType::player && to.type() != RecordType::person) return false;
  far::serve_warrant(state, to, warrant);
  return true;
}

bool deliver(SectorState& state, RecordId, const Bulletin& bulletin) {
  take_bulletin(state, bulletin);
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

// For one who is buried. Only those who wait for an answer get one.
void answer_for_the_dead(SectorState& state, const Mail& piece) {
  std::visit(
      [&]<class T>(const T& message) {
        if constexpr (std::is_same_v<T, Offer>) {
          society::refuse_for_the_buried(state.now, state.changes, piece.to_record, message);
        } else if constexpr (std::is_same_v<T, Nomination>) {
          deliver(state, piece.to_record, message);
        } else if constexpr (requires { message.act; }) {
          answer(state, act_for(message, piece.to_record),
                 std::is_same_v<T, ReviveOrder> ? death_is_final : "they are dead already");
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
