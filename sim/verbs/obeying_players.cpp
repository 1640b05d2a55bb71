#include <fmt/core.h>

#include "sim/far/containers.h"
#include "sim/items/stacks.h"
#include "sim/items/transfers.h"
#include "sim/verbs/admitting.h"
#include "sim/verbs/obeying.h"
#include "sim/verbs/players.h"

namespace yonder::verbs {
namespace {

graph::Objection check_character(const SectorState& state, RecordId id) {
  const auto* player = state.records.find<PlayerRecord>(id);
  if (!player) return "that is no player";
  if (player->deleted) return "the character is deleted";
  return std::nullopt;
}

}  // namespace

graph::Objection obey(SectorState& state, const KickOrder& order, Act& act) {
  const auto* player = state.records.find<PlayerRecord>(act.subject);
  if (!player || !player->logged_in())
    return order.banned ? graph::Objection() : "the character is not logged in";
  if (player->online)
    perform(state, *state.bodies.find(act.subject), command::Logout{});
  else
    log_out_waiter(state, act.subject);
  PlayerGone& gone = state.frame.gone.back();
  gone.expulsion = order.banned ? Expulsion::banned : Expulsion::kicked;
  gone.reason = order.reason;
  act.count = 1;
  return std::nullopt;
}

graph::Objection obey(SectorState& state, const MuteOrder& order, Act& act) {
  if (graph::Objection objection = check_character(state, act.subject)) return objection;
  auto& player = state.records.change<PlayerRecord>(act.subject);
  player.muted_until = order.real_ms > 0
                           ? state.now.time + state.now.world.calendar.span_of(
                                                  static_cast<double>(order.real_ms) / 1000)
                           : GameTime{};
  player.mute_reason = order.reason;
  return std::nullopt;
}

graph::Objection obey(SectorState& state, const GrantOrder& order, Act& act) {
  const RecordId id = act.subject;
  if (graph::Objection objection = check_character(state, id)) return objection;
  // First, or what is granted before the first login would count as part of the starting kit.
  far::outfit(state, id);
  for (const Stack& stack : order.stacks) {
    if (!state.now.world.items.find(stack.item))
      return fmt::format("there is no item '{}'", stack.item);
    const std::int64_t held = items::count_of(items::held_by(state.records, id).items, stack.item);
    if (stack.count > max_item_count - held)
      return fmt::format("the character would have more '{}' than anybody may", stack.item);
  }
  for (const Stack& stack : order.stacks)
    items::bestow(far::books_of(state), id, stack, order.source);
  return std::nullopt;
}

graph::Objection obey(SectorState& state, const AnnounceOrder& order, Act&) {
  state.frame.announcements.push_back({order.announcement.value, order.text, order.everywhere});
  return std::nullopt;
}

}  // namespace yonder::verbs
