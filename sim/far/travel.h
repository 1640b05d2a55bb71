// Far people walk real paths at their real speed, but nothing is computed between the ends of legs,
// and nothing is written while they keep to their schedule inside one sector. Recovery walks their
// day again: from the spot where they spent the night, or from where the record says that they
// were since.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

// The leg that a far person is on, or has come to the end of.
struct Walk {
  MapRef map;
  Path path;
  GameTime departs;
  GameTime arrives;
  PortalRef portal;  // none on the last leg
};

// These two are for someone who has no body.
Walk walk_of(const SectorState& state, const Itinerary& itinerary);
Location location_on(const SectorState& state, const Itinerary& itinerary, GameTime time);

// Works out a person's itinerary from the record, as of `time`, and follows it to the present.
void plan_journey(SectorState& state, RecordId id, GameTime time);

// Follows the itinerary to the present, which may take the person out of the sector.
void continue_journey(SectorState& state, Itinerary& itinerary, const PersonRecord& person);

// A far person stands where they are, whatever their schedule says, until their journey is planned
// again or they wake. It writes the location, and does nothing to anyone else.
void suspend_journey(SectorState& state, RecordId id);

// Writes where a living person is, near or far, so that recovery starts from there.
void note_location(SectorState& state, RecordId id);

// Takes a record that has no body out of the sector, to the one where it now belongs.
void hand_over(SectorState& state, RecordId id);

// Clears what the far model keeps about a record.
void forget(SectorState& state, RecordId id);

}  // namespace yonder::far
