// A receipt is kept in the player's record until it is acknowledged, so it survives whatever the
// change that it tells of survives.
#pragma once

#include "sim/state/changes.h"

namespace yonder::receipts {

inline void issue(Changes& changes, PlayerRecord& player, Receipt receipt) {
  receipt.number = ++player.last_receipt;
  changes.confirmations.receipts.push_back({player.id, receipt});
  player.receipts.push_back(std::move(receipt));
}

inline void issue_again(Changes& changes, const PlayerRecord& player) {
  for (const Receipt& receipt : player.receipts)
    changes.confirmations.receipts.push_back({player.id, receipt});
}

}  // namespace yonder::receipts
