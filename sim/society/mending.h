#pragma once

#include <string>
#include <string_view>

#include "sim/state/records.h"
#include "sim/state/world.h"

namespace yonder::society {

// Gives a record whose kind, map or home has left the content the one that content would give it
// today, so that renaming one strands nobody. Says whether it could.
bool mend(const World& world, Record& record);

// A player chose their kind, so one that content lacks is kept among their custom fields, under a
// name that content cannot declare, and they have it again when content does.
inline constexpr std::string_view lost_kind_field = "lost kind";
void remember_kind(PlayerRecord& player, const std::string& kind);
// Says whether it changed the record.
bool restore_kind(const World& world, PlayerRecord& player);

}  // namespace yonder::society
