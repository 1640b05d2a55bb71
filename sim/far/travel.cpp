#include "sim/far/travel.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/far/wardrobe.h"
#include "sim/society/schedule.h"

namespace yonder::far {
namespace {

Itinerary set_out(SectorState& state, const PersonRecord& person, const Errand& errand,
                  Location from, GameTime at) {
  const World& world = state.now.world;
  Itinerary itinerary{.errand = errand, .map = from.map, .departs = at};
  if (from == errand.spot) {
    itinerary.leg.path.points = {from.position};
  } else if (std::optional<Leg> leg = world.routes.next_leg(
                 world.atlas, state.spaces[from.map], from, errand.place, errand.spot.position)) {
    itinerary.leg = std::move(*leg);
    state.spaces.charge(itinerary.leg.path);
  } else {
    itinerary.leg.path.points = {from.position};
    state.reports.push_back(fmt::format("{} has no way from map '{}' to place '{}', and waits",
                                        person.name, world.atlas.maps[from.map].name,
                                        world.atlas.places[errand.place].name));
  }
  const float seconds = itinerary.leg.path.length_m() / world.kinds[person.kind].walk_m_per_s;
  // Never at once, so that no arrangement of portals can hold the calendar still.
  itinerary.arrives = at + std::max(world.calendar.span_of(seconds), GameSpan{1});
  return itinerary;
}

GameTime next_turn(const Itinerary& itinerary) {
  return itinerary.leg.portal ? std::min(itinerary.arrives, itinerary.errand.end)
                              : itinerary.errand.end;
}

void note_location(SectorState& state, RecordId id, Location location, GameTime at) {
  auto& person = state.records.change<PersonRecord>(id);
  person.location = location;
  person.located_at = at;
}

std::vector<CellKey> cells_along(const Atlas& atlas, const Itinerary& itinerary) {
  const float stride_m = atlas.maps[itinerary.map].cell_m / 2;
  const float length_m = itinerary.leg.path.length_m();
  std::vector<CellKey> cells;
  for (int stride = 0; static_cast<float>(stride - 1) * stride_m < length_m; ++stride) {
    const Vec3 point = itinerary.leg.path.point_at(static_cast<float>(stride) * stride_m);
    for_cells_around(atlas, {itinerary.map, point}, std::min(stride_m / 2, length_m),
                     [&](CellKey cell) { cells.push_back(cell); });
  }
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

void start_next_errand(SectorState& state, const PersonRecord& person, Itinerary& itinerary) {
  const GameTime at = itinerary.errand.end;
  const Location spot = itinerary.errand.spot;
  Location here = location_on(itinerary, at);
  if (here.map == spot.map && within(here.position, spot.position, Space::tolerance_m))
    here = spot;
  else
    note_location(state, person.id, here, at);
  itinerary = set_out(state, person, society::errand_at(state.now, person, at), here, at);
}

}  // namespace

Location location_on(const Itinerary& itinerary, GameTime time) {
  const Path& path = itinerary.leg.path;
  if (time >= itinerary.arrives) return {itinerary.map, path.points.back()};
  const double done = static_cast<double>((time - itinerary.departs).ms) /
                      static_cast<double>((itinerary.arrives - itinerary.departs).ms);
  return {itinerary.map, path.point_at(static_cast<float>(done) * path.length_m())};
}

void plan_journey(SectorState& state, RecordId id, GameTime time) {
  const auto& person = state.records.get<PersonRecord>(id);
  const Errand errand = society::errand_at(state.now, person, time);
  Location from = person.location;
  if (person.located_at < errand.start) {
    const Errand last = society::errand_at(state.now, person, errand.start - GameSpan{1});
    if (state.now.world.sector_of(last.place) == state.now.sector) from = last.spot;
  }
  state.itineraries[id] =
      set_out(state, person, errand, from, std::max(person.located_at, errand.start));
  continue_journey(state, id);
}

void continue_journey(SectorState& state, RecordId id) {
  const Atlas& atlas = state.now.world.atlas;
  const auto& person = state.records.get<PersonRecord>(id);
  Itinerary& itinerary = state.itineraries.at(id);
  while (next_turn(itinerary) <= state.now.time) {
    if (next_turn(itinerary) == itinerary.errand.end) {
      start_next_errand(state, person, itinerary);
      continue;
    }
    const PortalDef& portal = atlas.portals[itinerary.leg.portal];
    if (atlas.is_gate(portal)) {
      note_location(state, id, portal.arrival, itinerary.arrives);
      hand_over(state, id);
      return;
    }
    itinerary = set_out(state, person, itinerary.errand, portal.arrival, itinerary.arrives);
  }
  state.residents.place(id, cells_along(atlas, itinerary));
  state.due.set(id, std::min(next_turn(itinerary), person.dies_at));
}

void hand_over(SectorState& state, RecordId id) {
  require(!state.bodies.find(id), "a record leaves without its body");
  if (id.type() == RecordType::person) dress(state, id);
  forget(state, id);
  Record record = state.records.remove(id);
  const SectorRef to = home_of(state.now.world, record);
  Message arrival;
  std::visit(
      [&]<class T>(const T& typed) {
        // A copy of the flags is its sector's for good, and so is a party.
        if constexpr (T::type != RecordType::flags && T::type != RecordType::party)
          arrival = Arrival<T>{typed};
      },
      record);
  state.changes.sent.push_back(
      {.to_sector = to, .at = state.now.time, .message = std::move(arrival)});
  state.changes.departures.push_back({std::move(record), to});
}

void forget(SectorState& state, RecordId id) {
  state.itineraries.erase(id);
  state.residents.remove(id);
  state.due.set(id, never);
}

}  // namespace yonder::far
