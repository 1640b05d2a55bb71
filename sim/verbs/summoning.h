// Minions: bodies with no record, which last no longer than their summoner has use for them.
#pragma once

#include <cstdint>

#include "sim/state/sector_state.h"

namespace yonder::verbs {

constexpr std::int32_t max_minions_per_sector = 1024;

// Gives bodies to those that this tick's skills have called for.
void summon_minions(SectorState& state);

// Takes away those whose time is over, and counts the rest.
void dismiss_minions(SectorState& state);

}  // namespace yonder::verbs
