// The runs of the world's quests: casting, the plot, deaths in the cast, and the end. Each is for
// the quest's own sector.
#pragma once

#include <string>

#include "sim/graph/graph.h"
#include "sim/state/sector_state.h"

namespace yonder::far {

graph::Objection start_run(SectorState& state, const QuestDef& quest);
graph::Objection stop_run(SectorState& state, const QuestDef& quest, EndingRef ending);

// Does all that is due, and says when more will be.
GameTime attend_to_run(SectorState& state, const QuestDef& quest);

bool has_deaths_to_mourn(const SectorState& state);

// When it next tries to start by itself, once it is not going on.
GameTime next_start(const Moment& now, const QuestDef& quest, const QuestRun& run);

}  // namespace yonder::far
