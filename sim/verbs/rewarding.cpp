#include "sim/verbs/rewarding.h"

#include "sim/far/containers.h"
#include "sim/far/mortality.h"
#include "sim/items/transfers.h"

namespace yonder::verbs {

void reward(SectorState& state, RecordId player, const Reward& due) {
  if (state.records.has(player))
    deliver(state, player, due);
  else
    state.changes.send(player, state.now.time, due);
}

bool deliver(SectorState& state, RecordId to, const Reward& due) {
  const auto* player = state.records.find<PlayerRecord>(to);
  if (player && !player->deleted) items::bestow(far::books_of(state), to, due.stack, due.source);
  return player != nullptr;
}

void exact(SectorState& state, RecordId player, RecordId taker, const Stack& stack,
           const std::string& sink) {
  const items::Books books = far::books_of(state);
  const bool keeps_it = taker.type() == RecordType::person && far::is_alive(state, taker) &&
                        items::can_swap(books, taker, {}, {&stack, 1});
  items::must_transfer(books, items::moves_of(player, keeps_it ? taker : RecordId{}, {&stack, 1}),
                       sink);
  far::refresh_gear(state, player);
}

}  // namespace yonder::verbs
