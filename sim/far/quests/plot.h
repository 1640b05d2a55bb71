// The steps of a plot, which move real people, near or far.
#pragma once

#include <string>

#include "sim/graph/graph.h"
#include "sim/state/sector_state.h"

namespace yonder::far {

struct StepResult {
  GameTime waits_until;  // it is done unless this lies ahead
  graph::Objection failure;
};

// It changes the run only when it is done.
StepResult take_step(SectorState& state, const QuestDef& quest, const PlotStep& step,
                     QuestRun& run);

std::string lock_owner(const QuestDef& quest);

// By mail only when they are elsewhere, since a sector that is catching up would outrun its mail.
void direct(SectorState& state, const Performer& performer, const Direction& direction);

}  // namespace yonder::far
