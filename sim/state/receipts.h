// A receipt is kept in the player's record until it is acknowledged, so it survives whatever the
// change that it tells of survives.
#pragma once

#include "sim/state/changes.h"

namespace yonder::receipts {

void issue(Changes& changes, PlayerRecord& player, GameTime at, receipt::Event event);
void issue_again(Changes& changes, const PlayerRecord& player);

}  // namespace yonder::receipts
