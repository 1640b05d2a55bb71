#include "sim/far/routine.h"

#include <fmt/core.h>

#include <optional>

#include "sim/far/errands.h"
#include "sim/far/travel.h"
#include "sim/far/working.h"
#include "sim/society/tasks.h"

namespace yonder::far {
namespace {

constexpr float headway_m = 0.25F;

void tell_of_tasks(const World& world, const PersonRecord& person, Duty duty, Routine& routine) {
  routine.nerve = society::nerve_of(world, person);
  const std::optional<std::uint32_t> pursuit = duty == Duty::task || duty == Duty::retreat
                                                   ? society::pursuit_of(world, person)
                                                   : std::nullopt;
  routine.intention =
      pursuit ? static_cast<std::uint32_t>(world.commons().intentions.size()) + *pursuit : 0;
}

void follow_errand(SectorState& state, Itinerary& itinerary, const PersonRecord& person,
                   Body& body) {
  const Errand errand = errand_of(state, person, state.now.time);
  Routine& routine = body.routine;
  if (errand.end != itinerary.ends || errand.place != itinerary.place ||
      errand.activity != itinerary.activity || errand.role != itinerary.role) {
    take_up(state, itinerary, errand);
    routine.reported = false;
  } else if (itinerary.idle) {
    find_better_spot(state, itinerary);
  }
  const Vec3 spot = state.now.world.schedules.spots[errand.place.index].points[itinerary.spot];
  if (routine.place != errand.place || routine.spot != spot) routine.under_way = false;
  routine.place = errand.place;
  routine.spot = spot;
  routine.activity = itinerary.idle ? ActivityRef{} : errand.activity;
  routine.ignores_combat = errand.entry && errand.entry->ignores_combat;
  if (state.now.world.schedules.tasks) tell_of_tasks(state.now.world, person, errand.duty, routine);
}

void watch_headway(SectorState& state, const PersonRecord& person, Body& body) {
  const World& world = state.now.world;
  Routine& routine = body.routine;
  const bool is_still = routine.followed && routine.under_way &&
                        within(routine.last_seen_at, body.location.position, headway_m);
  if (is_still && state.now.tick - routine.still_since < world.schedules.rules.patience_ticks)
    return;
  routine.last_seen_at = body.location.position;
  routine.still_since = state.now.tick;
  if (!is_still) return;
  routine.under_way = false;
  if (std::exchange(routine.reported, true)) return;
  state.reports.push_back(fmt::format(
      "{} is stuck at {:.0f},{:.0f} on map '{}', on the way to place '{}', and plans again",
      person.name, body.location.position.x, body.location.position.z,
      world.atlas.maps[body.location.map].name, world.atlas.places[routine.place].name));
}

}  // namespace

void find_people_in(const SectorState& state, CellKey cell, std::size_t most,
                    std::vector<RecordId>& found) {
  const GameTime now = state.now.time;
  const std::span<const Itinerary> all = state.itineraries.all();
  for (const auto& [ref, ends_here] : state.itineraries.legs.through(cell)) {
    const SharedLeg& leg = state.itineraries.legs[ref];
    if (!ends_here && leg.busy_until <= now) continue;
    for (std::uint32_t slot = leg.newest; slot != nobody; slot = all[slot].next) {
      if (found.size() >= most) return;
      if (cell_at(state.now.world.atlas, location_on(state, all[slot], now)) == cell)
        found.push_back(all[slot].id);
    }
  }
}

void embody_person(SectorState& state, const PersonRecord& person, Body& body) {
  Itinerary& itinerary = state.itineraries.find_or_add(person.id);
  itinerary.mode = Itinerary::Mode::near;
  state.itineraries.put_on(itinerary, {});
  state.itineraries.set_turn(itinerary, person.dies_at);
  follow_errand(state, itinerary, person, body);
  if (is_on_spot(state.now.world, body)) body.activity = body.routine.activity;
}

void update_routine(SectorState& state, Body& body) {
  const auto& person = state.records.get<PersonRecord>(body.id);
  // One who has no task looks for another only as often as they would far.
  if (person.progress && (person.progress->retreating || !person.progress->task.empty()))
    pursue_tasks(state, body.id);
  follow_errand(state, *state.itineraries.find(body.id), person, body);
  watch_headway(state, person, body);
}

bool is_on_spot(const World& world, const Body& body) {
  return body.location.map == world.atlas.places[body.routine.place].map &&
         within(body.location.position, body.routine.spot, Space::tolerance_m);
}

}  // namespace yonder::far
