// A sector's copy of the world's runs of quests, and of the deaths that quests must hear of. Copies
// agree once mail has settled, in whatever order it came.
#pragma once

#include <string_view>

#include "sim/state/record_book.h"

namespace yonder::society {

// Null in a world that has never had a quest.
const GazetteRecord* gazette_in(const RecordBook& records);

// Each is null when the sector knows of none.
const QuestRun* run_of(const RecordBook& records, std::string_view quest);
const Obituary* obituary_of(const RecordBook& records, RecordId person);
// Of the post that `holder` has in that role, or else the latest of any of its posts. The holder
// may be null.
const Obituary* predecessor_of(const RecordBook& records, const World& world, RoleRef role,
                               const PersonRecord* holder);

// Keeps the later of each.
void merge(GazetteIssue& into, const GazetteIssue& more);

}  // namespace yonder::society
