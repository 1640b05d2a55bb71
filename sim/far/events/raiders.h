// The monsters that an event brings. They fill the slots of a spawn of its own, which wait in
// reserve at all other times. Each of these does nothing for an event that brings none.
#pragma once

#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::far {

void bring_raiders(SectorState& state, const EventMonsters& monsters);
void recall_raiders(SectorState& state, const EventMonsters& monsters);

std::vector<RecordId> living_raiders(const SectorState& state, const EventMonsters& monsters);
bool raiders_fight_a_player(const SectorState& state, const EventMonsters& monsters);

// Sets those that are not fighting on their quarry, which grows until it is as many as they attack.
void hunt(SectorState& state, const EventMonsters& monsters, std::vector<RecordId>& quarry);

}  // namespace yonder::far
