// Quests in a sector's tick, and what players and operators can do to them outright.
#pragma once

#include "sim/graph/graph.h"
#include "sim/state/sector_state.h"

namespace yonder::verbs {

// After the tick's last death.
void look_after_quests(SectorState& state);

Answer perform(SectorState& state, Body& body, const command::AbandonQuest& order);

graph::Objection obey(SectorState& state, const QuestOrder& order, Act& act);

}  // namespace yonder::verbs
