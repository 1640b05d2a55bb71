// Whom an event can reach. It asks records, so near and far are alike to it.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::far {

// True with no condition. The person is null for one about the world alone.
bool suits(const SectorState& state, const Condition* condition, const PersonRecord* person);

// The living and unprotected people of the sector who suit it.
std::vector<RecordId> mortals_among(const SectorState& state, const Condition* whom);
// Those whom its strikes could kill now.
std::vector<RecordId> exposed_to(const SectorState& state, const EventDef& event);

// Up to `count` of them. The same lot gives the same ones, in whatever order they are listed.
std::vector<RecordId> draw(std::vector<RecordId> people, std::int32_t count, std::uint64_t lot);

}  // namespace yonder::far
