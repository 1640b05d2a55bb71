#include "sim/state/receipts.h"

namespace yonder::receipts {

void issue(Changes& changes, PlayerRecord& player, GameTime at, receipt::Event event) {
  Receipt receipt{.number = ++player.last_receipt, .at = at, .event = std::move(event)};
  changes.confirmations.receipts.push_back({player.id, receipt});
  player.receipts.push_back(std::move(receipt));
}

void issue_again(Changes& changes, const PlayerRecord& player) {
  for (const Receipt& receipt : player.receipts)
    changes.confirmations.receipts.push_back({player.id, receipt});
}

}  // namespace yonder::receipts
