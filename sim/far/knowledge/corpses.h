// A person's corpse lies until somebody other than their killer sees it.
#pragma once

#include <span>

#include "sim/far/knowledge/bystanders.h"

namespace yonder::far {

void lay_out(SectorState& state, const Death& death);

void look_for_corpses(SectorState& state, std::span<const Bystander> bystanders);
// Bodies look once a second, and not only at the rounds.
void stumble_on_corpses(SectorState& state);

// Lets the oldest decay unseen, until so many are left.
void give_up_on_corpses(SectorState& state, std::size_t left);

bool lies_unfound(const SectorState& state, RecordId victim);

}  // namespace yonder::far
