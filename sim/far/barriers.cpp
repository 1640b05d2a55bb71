#include "sim/far/barriers.h"

#include "sim/far/presence.h"
#include "sim/far/rethinking.h"

namespace yonder::far {
namespace {

void clear_barriers(SectorState& state, MapRef map) {
  Space& space = state.spaces[map];
  for (Body& body : state.bodies) {
    Vec3& here = body.location.position;
    if (body.location.map == map && space.is_barred(here, here))
      here = on_open_ground(state, body.location, body.kind);
  }
}

void replan_walks(SectorState& state, MapRef map) {
  for (Itinerary& itinerary : state.itineraries.all()) {
    if (!itinerary.leg) continue;
    const SharedLeg& leg = state.itineraries.legs[itinerary.leg];
    const bool has_arrived =
        itinerary.arrives <= state.now.time && leg.fit == SharedLeg::Fit::sound;
    if (leg.map == map && !has_arrived) rethink(state, itinerary);
  }
}

}  // namespace

void work_barriers(SectorState& state) {
  if (!state.now.sector) return;
  const Atlas& atlas = state.now.world.atlas;
  for (const MapRef map : atlas.sectors[state.now.sector].maps) {
    std::vector<bool> closed;
    for (const BarrierDef& barrier : atlas.maps[map].barriers)
      closed.push_back((state.flags.at(barrier.flag_slot) != 0) == barrier.closed_when);
    if (!state.spaces.set_closed(map, closed)) continue;
    clear_barriers(state, map);
    replan_walks(state, map);
  }
}

}  // namespace yonder::far
