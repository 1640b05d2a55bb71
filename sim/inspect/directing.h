// What a sector's director is waiting for, and what its companions are about, in words.
#pragma once

#include <string>

#include "sim/state/sector_state.h"

namespace yonder::inspect {

std::string pacing_in_words(const SectorState& state);
// Such as "use potion on Ada".
std::string order_in_words(const SectorState& state, const command::Instruct& order);
std::string companion_in_words(const SectorState& state, RecordId who, const Companion& companion);

}  // namespace yonder::inspect
