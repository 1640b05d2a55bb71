// Who plays a part. Only the living people of the quest's own sector are candidates, since only
// there is it known for certain who lives.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/state/outlook.h"
#include "sim/state/quest_definitions.h"
#include "sim/state/quest_records.h"

namespace yonder::society {

struct Audition {
  Outlook outlook;  // with records
  const QuestDef& quest;
  RecordId player;  // none for the world's run
  std::int64_t number = 0;
};

// A role is drawn by weight from those that have a candidate, and then one of its candidates. Says
// whether there was any; if so, they are in the cast, in place of whoever had the part.
bool cast_part(const Audition& audition, const PartDef& part, QuestCast& cast);

// Casts each part in turn. Gives an objection at the first that nobody can play.
std::optional<std::string> cast_all(const Audition& audition, QuestCast& cast);

// Null when content has gained the part since.
const Performer* performer_of(const QuestDef& quest, const QuestCast& cast, PartRef part);

// In order of id, so that the order tells nothing.
std::vector<const Performer*> performers_of(const QuestDef& quest, const QuestCast& cast,
                                            const std::vector<PartRef>& parts);

}  // namespace yonder::society
