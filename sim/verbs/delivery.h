#pragma once

#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// Applies each piece of mail whose time the sector has reached, and keeps the rest for later.
void deliver_mail(SectorState& state, const std::vector<Mail>& mail);

}  // namespace yonder::verbs
