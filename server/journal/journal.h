// A player's quests as the public protocol spells them, for clients and operators alike. Nothing
// here says who plays which part.
#pragma once

#include "sim/state/line_definitions.h"
#include "sim/state/records.h"

namespace yonder::v1 {
class JournalEntry;
class Sheet;
}  // namespace yonder::v1

namespace yonder::wire {

void write_entry(const World& world, const PlayerRecord& player, const JournalEntry& entry,
                 Language language, v1::JournalEntry& out);

void write_journal(const World& world, const PlayerRecord& player, Language language,
                   v1::Sheet& out);

}  // namespace yonder::wire
