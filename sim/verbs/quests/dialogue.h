// Conversations about quests. Each turn is a question, which holds all that there is of one.
#pragma once

#include <cstdint>

#include "sim/state/sector_state.h"

namespace yonder::verbs {

enum class QuestTalk : std::uint8_t { none, counted, spoke };

// The speaker is a living person.
QuestTalk talk_of_quests(SectorState& state, Body& player, const Body& speaker);

// For a reply to a quest's question, which has been closed.
Answer choose(SectorState& state, const Body& player, const Question& question, std::size_t answer);

}  // namespace yonder::verbs
