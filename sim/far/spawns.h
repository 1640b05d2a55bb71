// A spawn's slots. All that is rolled for a life (its home, its kind, the wait before it) derives
// from the seed and the slot's count of deaths, so a crash rerolls nothing.
#pragma once

#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::far {

bool is_on_patrol(const World& world, const MonsterRecord& monster);
// Of its present life, or of its last while it is dead.
KindRef kind_of(const Moment& now, const MonsterRecord& monster);
// Of one that has no body.
Location location_of(const World& world, const MonsterRecord& monster, GameTime time);
// Gives a new body what it has from its spawn.
void embody_monster(SectorState& state, const MonsterRecord& monster, Body& body);
// After a death has been written to its record.
void await_respawn(SectorState& state, RecordId id);

RecordId monster_id(std::string_view spawn, std::int32_t slot);

void found_monsters(const Moment& now, Spaces& spaces, std::vector<Record>& records);

Vec3 lair_of(const Moment& now, Spaces& spaces, const MonsterRecord& monster);

// Enters a monster that has no body in the far model: in its cell, or in the queue to respawn.
void place_monster(SectorState& state, RecordId id);

// Content may have moved the spawn since the record was written.
void bring_back_stray(SectorState& state, RecordId id);

void respawn(SectorState& state, RecordId id);

}  // namespace yonder::far
