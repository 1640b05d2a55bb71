// Far records meet when one would have noticed the other near. Whoever sets out on a new course
// works out its first meeting from an index of its opponents' courses, so nothing is polled. The
// meeting is checked again when it falls due, since the other may have changed course or died.
#pragma once

#include <span>

#include "sim/state/sector_state.h"

namespace yonder::far {

// Before any record settles in. A world in which no far record has an enemy gets no Strife, and
// pays nothing for meetings.
void prepare_for_strife(SectorState& state);

// For a far person, whose itinerary holds as it is up to `until`. The sector must have a Strife.
void watch_person(SectorState& state, const Itinerary& itinerary, KindRef kind, GameTime until);
// For a living monster that has just been placed.
void watch_monster(SectorState& state, RecordId id);

// No fight begins in those cells before that time.
void spare_cells(SectorState& state, std::span<const CellKey> cells, GameTime until);

// The next meeting, or the next death in a far fight or the end of one.
GameTime next_clash(const SectorState& state);
void attend_to_clash(SectorState& state);

}  // namespace yonder::far
