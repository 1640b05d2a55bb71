#include "sim/verbs/rewarding.h"

#include "sim/far/containers.h"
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

}  // namespace yonder::verbs
