// Between record and body. Waking builds a body from a record, and folding writes it back, so
// there is exactly one of everybody whichever form they are in.
#pragma once

#include <string_view>

#include "sim/state/sector_state.h"

namespace yonder::far {

// Of a player, a person or a monster of this sector, near or far. The time may be later than a
// sleeping sector's own, as far as its next due event.
Location location_of(const SectorState& state, RecordId id, GameTime time);
Health health_of(const SectorState& state, RecordId id, GameTime time);
KindRef kind_of(const SectorState& state, RecordId id);
std::string_view name_of(const SectorState& state, RecordId id);
// Null for a monster.
const Belongings* belongings_of(const SectorState& state, RecordId id);

// The nearest point where that kind can stand, on a map that may have been edited.
Vec3 on_open_ground(SectorState& state, Location location, KindRef kind);

Body& wake(SectorState& state, RecordId id);

// Writes where the body is, and how hurt, into its record.
void save(SectorState& state, const Body& body);

// Saves the body and takes it away. The far model does not have the record yet.
void unbody(SectorState& state, BodyHandle handle);

// Brings a record that has no body into the sector's life, as of `time`, or sends it on to the
// sector where it belongs.
void settle_in(SectorState& state, RecordId id, GameTime time);

// Puts a body anywhere in the world, by mail when that is in another sector.
void relocate(SectorState& state, BodyHandle handle, Location to);
// The same for a person, near or far.
void teleport_person(SectorState& state, RecordId id, Location to);
void pass_portal(SectorState& state, BodyHandle handle, PortalRef portal);

}  // namespace yonder::far
