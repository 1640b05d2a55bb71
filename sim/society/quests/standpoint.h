// What a quest's conditions and texts can see: one player, their cast, and whoever is speaking.
#pragma once

#include <string_view>

#include "sim/society/conditions.h"
#include "sim/state/line_definitions.h"
#include "sim/state/quest_definitions.h"
#include "sim/state/records.h"

namespace yonder::society {

struct Standpoint {
  const World& world;
  const QuestDef& quest;
  const PlayerRecord& player;
  const QuestCast& cast;
  // A journal is read with neither.
  const PersonRecord* speaker = nullptr;
  const RecordBook* records = nullptr;
};

// Null when they have never begun it.
const JournalEntry* entry_of(const PlayerRecord& player, std::string_view quest);
// Null until it has been begun.
const Headway* headway_of(const JournalEntry& entry, std::string_view objective);

// A secret role counts only once the player has uncovered it in them.
bool is_among(const Standpoint& standpoint, const Whom& whom, const PersonRecord& person);

// The values for one of the quest's lines. What is not known reads as "?".
LineParameters parameters_for(const Standpoint& standpoint, LineRef line);

// Throws a graph::Mistake. The quest's parts, objectives and clues must be named.
Condition parse_quest_condition(const World& world, const QuestDef& quest, std::string_view text);
// True for a condition that is null.
bool suits(const Outlook& outlook, const Standpoint& standpoint, const Condition* condition);

}  // namespace yonder::society
