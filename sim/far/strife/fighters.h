// Between a sector's records and a skirmish's fighters.
#pragma once

#include <span>

#include "sim/far/strife/strife.h"

namespace yonder::far {

struct Grudge {
  RecordId holder;
  RecordId against;
};

// Opens a fight, or adds to the one with that number. Of the newcomers, who are far and in no
// fight, it takes those whom the forecast draws in.
void bring_to_blows(SectorState& state, FightNumber number, std::vector<RecordId> newcomers,
                    std::span<const Grudge> grudges);

// Writes the deaths that are due, and ends the fight if it is over.
void attend_to_fight(SectorState& state, FightNumber number);

// With nobody in it. Its rolls derive from the seed, the time and the records.
Skirmish new_skirmish(SectorState& state, std::span<const RecordId> founders);
// As a record that has no body stands now.
Body fighter_for(SectorState& state, RecordId id);
// Takes the skirmish as the fight's new state. Those whom it involves leave their journeys.
void adopt(SectorState& state, FightNumber number, Skirmish skirmish, Forecast expected);
// Ends the fight as it stands now, and writes its survivors' records. They have yet to settle in.
// No onlooker is in what it returns.
Skirmish disband(SectorState& state, FightNumber number);

}  // namespace yonder::far
