// The world that the simulation plays: small, quick, and with as much as possible crossing between
// its sectors.
//
//   `town`   the start, with a shop and an inn; gates to the other three
//   `wilds`  hares to hunt, and a wolf; the camp of the pool that the town's roles draw on
//   `crypt`  room for two players; more hares
//   `farm`   where two commuters from the town work
#pragma once

#include <memory>

#include "sim/state/world.h"

namespace yonder::cluster {

constexpr int editions = 2;
constexpr const char* capped_map = "crypt";

// Loaded once. The second edition changes prices and the order of definitions, and adds a person
// and a spawn.
const std::shared_ptr<const World>& village(int edition);

}  // namespace yonder::cluster
