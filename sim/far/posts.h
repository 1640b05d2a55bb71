// Posts and pools in a sector's life, and what their mail does to people, near or far.
#pragma once

#include <functional>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::far {

// Each notes when the record next needs attention.
void place_post(SectorState& state, RecordId id);
void place_pool(SectorState& state, RecordId id);
void attend_to_post(SectorState& state, RecordId id);
void attend_to_pool(SectorState& state, RecordId id);
// Brings a pool's newcomers into the sector.
void welcome(SectorState& state, const PoolRecord& pool, std::vector<PersonRecord> newcomers);

// Changes the roles of a living person, who goes on afresh from where they stand.
void change_roles(SectorState& state, RecordId id, const std::function<void(PersonRecord&)>& edit);

// Brings a record that is about to be loaded into line with today's content. Says whether that
// changed it.
bool revise(const World& world, Record& record);

// Whether content keeps them from death. It is false for all but people.
bool is_protected(const SectorState& state, RecordId id);
// For a new body that has its health and stats: whether it is spared, and whether still beaten.
void protect(const World& world, const PersonRecord& person, Body& body);

}  // namespace yonder::far
