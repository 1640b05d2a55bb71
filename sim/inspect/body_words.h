// The body's state machine, in words: its state, what waits on it, and what it last refused.
#pragma once

#include <string>

#include "sim/state/sector_state.h"

namespace yonder::inspect {

// As `yonder ctl` writes one.
std::string point_in_words(Vec3 point);
// Such as "1.25 s".
std::string ticks_in_words(Tick ticks);
// Such as "run to 4.0,12.0".
std::string intent_in_words(const SectorState& state, const Intent& intent);
std::string body_in_words(const SectorState& state, const Body& body);

}  // namespace yonder::inspect
