// Whoever sees a person killed makes for a guard, and the killer is wanted once one gets there.
#pragma once

#include <span>

#include "sim/far/knowledge/bystanders.h"

namespace yonder::far {

// Ask while the victim lives. It is none to kill the wanted, or an enemy.
bool is_murder(const SectorState& state, RecordId victim, RecordId killer);

// It only sets things going, since it may come in the middle of a fight.
void witness_murder(SectorState& state, const Death& death);

// Those who have something to report, and are by a guard, do so.
void hear_witnesses(SectorState& state, std::span<const Bystander> bystanders);
// The same for those who have set out, who are otherwise sent to where the nearest guard is bound.
void guide_informers(SectorState& state);

// Passes over the dead.
void serve_warrant(SectorState& state, RecordId culprit, const Warrant& warrant);

}  // namespace yonder::far
