#include "sim/far/knowledge/bystanders.h"

#include <algorithm>

#include "sim/far/presence.h"
#include "sim/space/nearest.h"

namespace yonder::far {

Bystander bystander(const SectorState& state, RecordId id) {
  const World& world = state.now.world;
  Bystander it{id, name_of(state, id), location_of(state, id, state.now.time)};
  const Itinerary* itinerary = state.itineraries.find(id);
  if (!itinerary) return it;
  ActivityRef activity;
  if (const Body* body = state.bodies.find(id))
    activity = body->activity;
  else if (itinerary->mode == Itinerary::Mode::far && itinerary->arrives <= state.now.time &&
           world.atlas.places[itinerary->place].map == it.location.map)
    activity = itinerary->activity;
  it.aware = std::ranges::count(world.knowledge.unaware, activity) == 0;
  it.hiding = itinerary->role && world.roles[itinerary->role].secrecy.secret;
  return it;
}

std::vector<Bystander> bystanders_in(const SectorState& state) {
  std::vector<Bystander> all;
  all.reserve(state.itineraries.size());
  for (const Itinerary& itinerary : state.itineraries.all())
    if (itinerary.id) all.push_back(bystander(state, itinerary.id));
  for (const Body& body : state.bodies.players())
    if (body.alive() && !body.has(Trait::stealthed)) all.push_back(bystander(state, body.id));
  std::ranges::sort(all, {}, &Bystander::id);
  return all;
}

bool can_see(SectorState& state, const Bystander& who, Location what) {
  const World& world = state.now.world;
  return who.aware && who.location.map == what.map &&
         within(who.location.position, what.position,
                world.atlas.scaled(what.map, world.knowledge.sight_m)) &&
         state.spaces[what.map].in_sight(who.location.position, what.position);
}

const std::string& locality_of(const Atlas& atlas, Location location) {
  const PlaceRef place = place_at(atlas, location);
  return place ? atlas.places[place].name : atlas.maps[location.map].name;
}

}  // namespace yonder::far
