#pragma once

#include "formats/value.h"
#include "sim/state/quest_definitions.h"

namespace yonder::formats {

// Of a quest that has no errors: what no player can come to, and what they could never leave.
void warn_of_loose_ends(const QuestDef& quest, Fields& fields);

}  // namespace yonder::formats
