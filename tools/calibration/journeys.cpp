#include "tools/calibration/journeys.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "sim/driver/driver.h"
#include "sim/far/presence.h"
#include "sim/society/people.h"

namespace yonder::calibration {
namespace {

// Over less, a brain's turn or two would be most of the gap.
constexpr double shortest_s = 10;
constexpr double longest_s = 3600;
constexpr double look_every_s = 0.1;
constexpr std::int32_t tries_per_journey = 10;

// Everybody is absent, and has nowhere to be but home.
World emptied(World world) {
  for (const SpawnRef spawn : world.spawns.refs()) world.spawns[spawn].count = 0;
  for (const PoolRef pool : world.pools.refs()) world.pools[pool].size = 0;
  for (const PersonRef person : world.people.refs()) world.people[person].absent = true;
  for (const KindRef kind : world.kinds.refs()) world.kinds[kind].longest_life = {};
  for (Schedule& schedule : world.schedules.by_role) schedule.clear();
  world.schedules.by_person.clear();
  world.events = {};
  return world;
}

std::optional<double> walk(const World& world, const PersonDef& walker, Location from, bool near) {
  const RecordId id = founder_id(walker);
  Driver driver(world, world.seed, [&](Record& record) {
    if (auto* person = std::get_if<PersonRecord>(&record)) person->location = from;
  });
  for (const MapRef map : near ? world.atlas.maps.refs() : std::vector<MapRef>()) {
    for_cells_of(world.atlas, map, world.atlas.maps[map].terrain->bounds(),
                 [&](CellKey cell) { driver.pin({cell, Pin::As::near}); });
  }
  const PlaceDef& goal = world.atlas.places[walker.home];
  for (int looks = 1; looks * look_every_s < longest_s; ++looks) {
    driver.run_until(world.calendar.start + world.calendar.span_of(looks * look_every_s));
    const SectorState& state = driver.sector(driver.owner_of(id)).state();
    if (!state.records.has(id)) continue;
    const Location here = far::location_of(state, id, driver.time());
    if (here.map == goal.map && goal.covers(here.position)) return looks * look_every_s;
  }
  return std::nullopt;
}

}  // namespace

double Journey::gap() const {
  return near_s && far_s ? std::abs(*far_s - *near_s) / *near_s : 1;
}

std::vector<Journey> time_journeys(const World& world, std::uint64_t seed, std::int32_t count) {
  std::vector<Journey> journeys;
  if (world.people.size() == 0) return journeys;
  World empty = emptied(world);
  Random random{hash_of(seed, "journeys")};
  const auto any = [&](const auto& catalog) {
    return catalog.refs().at(random.below(catalog.size()));
  };
  std::set<std::pair<PlaceRef, PlaceRef>> tried;
  for (std::int32_t tries = 0; std::ssize(journeys) < count && tries < count * tries_per_journey;
       ++tries) {
    const PlaceRef from = any(world.atlas.places);
    const PlaceRef to = any(world.atlas.places);
    if (from == to || !tried.emplace(from, to).second) continue;
    const PlaceDef& start = world.atlas.places[from];
    PersonDef& walker = empty.people[any(world.people)];
    walker.roles.clear();
    walker.home = to;
    walker.absent = false;
    const Location origin{start.map, start.spots.front()};
    Journey journey{start.name, world.atlas.places[to].name, walk(empty, walker, origin, true),
                    walk(empty, walker, origin, false)};
    walker.absent = true;
    if (journey.near_s ? *journey.near_s >= shortest_s : journey.far_s.has_value())
      journeys.push_back(std::move(journey));
  }
  return journeys;
}

}  // namespace yonder::calibration
