#include "sim/inspect/society/presence.h"

#include <algorithm>

#include "sim/far/agenda.h"
#include "sim/far/danger.h"
#include "sim/far/errands.h"
#include "sim/far/fights.h"
#include "sim/far/presence.h"
#include "sim/far/routine.h"

namespace yonder::inspect {
namespace {

Hindrance hindrance_near(const World& world, const Body& body, bool is_there) {
  if (far::is_fleeing(world, body)) return Hindrance::flight;
  if (!body.routine.followed) {
    if (body.in_combat || body.state == BodyState::evading) return Hindrance::fight;
    if (body.brain.running) return Hindrance::graph;
  }
  return body.routine.reported && !is_there ? Hindrance::no_way : Hindrance::none;
}

Hindrance hindrance_far(const SectorState& state, const Itinerary& itinerary, Cause cause) {
  if (far::fights_far(state, itinerary.id))
    return cause == Cause::retreat ? Hindrance::flight : Hindrance::fight;
  const bool has_no_way =
      itinerary.leg && state.itineraries.legs[itinerary.leg].fit == SharedLeg::Fit::no_way;
  return has_no_way ? Hindrance::no_way : Hindrance::none;
}

bool has_stopped(const SectorState& state, const Itinerary& itinerary, GameTime now) {
  if (const Body* body = state.bodies.find(itinerary.id))
    return far::is_on_spot(state.now.world, *body);
  return itinerary.leg && now >= itinerary.arrives && !state.itineraries.legs[itinerary.leg].portal;
}

}  // namespace

GameTime present_in(const SectorState& state, GameTime calendar) {
  if (state.bodies.size() > 0) return state.now.time;
  return std::max(state.now.time, std::min(calendar, far::next_due(state) - GameSpan{1}));
}

Presence presence_of(const SectorState& state, const PersonRecord& person, GameTime now) {
  const World& world = state.now.world;
  Presence presence{far::errand_of(state, person, now), far::location_of(state, person.id, now)};
  const bool is_there = is_inside(world.atlas.places[presence.errand.place], presence.location);
  if (const Itinerary* itinerary = state.itineraries.find(person.id)) {
    const Body* body = state.bodies.find(person.id);
    presence.hindrance = body ? hindrance_near(world, *body, is_there)
                              : hindrance_far(state, *itinerary, presence.errand.cause);
    if (presence.hindrance == Hindrance::none && itinerary->idle &&
        has_stopped(state, *itinerary, now))
      presence.hindrance = Hindrance::overflow;
  }
  if (!is_there) {
    presence.stage = presence.hindrance == Hindrance::none ? Presence::Stage::on_the_way
                                                           : Presence::Stage::kept_away;
  }
  return presence;
}

bool is_inside(const PlaceDef& place, Location location) {
  return place.map == location.map && place.metres_outside(location.position) <= Space::tolerance_m;
}

}  // namespace yonder::inspect
