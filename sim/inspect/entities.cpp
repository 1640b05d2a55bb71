#include "sim/inspect/entities.h"

#include <algorithm>
#include <iterator>

#include "sim/far/fights.h"
#include "sim/far/incidents.h"
#include "sim/far/presence.h"
#include "sim/far/spawns.h"
#include "sim/far/travel.h"
#include "sim/items/gear.h"
#include "sim/items/stocking.h"
#include "sim/state/leash.h"
#include "sim/verbs/carrying.h"

namespace yonder::inspect {
namespace {

PlaceRef smallest_place_at(const Atlas& atlas, Location location) {
  PlaceRef smallest;
  float least_area = 0;
  for (const PlaceRef ref : atlas.maps[location.map].places) {
    const PlaceDef& place = atlas.places[ref];
    const Vec3 size = place.region.max - place.region.min;
    if (!place.covers(location.position) || (smallest && size.x * size.z >= least_area)) continue;
    smallest = ref;
    least_area = size.x * size.z;
  }
  return smallest;
}

// Null unless they are far, and between two places.
const Itinerary* walker(const SectorState& state, RecordId id, GameTime time) {
  const Itinerary* itinerary = state.itineraries.find(id);
  return itinerary && itinerary->leg && time < itinerary->arrives ? itinerary : nullptr;
}

void add_body(const Body& body, Summary& summary) {
  summary.state = body.state;
  summary.in_combat = body.in_combat;
  summary.stats = body.vitals.stats;
  summary.level = body.vitals.level;
  summary.activity = body.activity;
}

std::int32_t level_in_record(const SectorState& state, RecordId id) {
  const auto* player = state.records.find<PlayerRecord>(id);
  return player ? player->level : state.now.world.kinds[far::kind_of(state, id)].prowess.level;
}

void add_record(const SectorState& state, GameTime time, Summary& summary) {
  const World& world = state.now.world;
  const RecordId id = summary.id;
  const auto* monster = state.records.find<MonsterRecord>(id);
  summary.level = level_in_record(state, id);
  summary.stats = stats_from_record(state, id);
  summary.in_combat = far::fights_far(state, id);
  if (summary.health <= 0) {
    summary.state = BodyState::dead;
  } else if (walker(state, id, time) || (monster && far::is_on_patrol(world, *monster))) {
    summary.state = BodyState::moving;
  } else if (const Itinerary* itinerary = state.itineraries.find(id);
             itinerary && itinerary->mode == Itinerary::Mode::far && !itinerary->idle) {
    summary.activity = itinerary->activity;
  }
}

std::vector<Vec3> corners_after(const Path& path, float done_m) {
  std::vector<Vec3> ahead;
  float behind_m = 0;
  for (std::size_t at = 1; at < path.points.size(); ++at) {
    behind_m += glm::distance(path.points[at - 1], path.points[at]);
    if (behind_m > done_m) ahead.push_back(path.points[at]);
  }
  return ahead;
}

void take_shape(const PlaceDef& place, Leash& leash) {
  const Box& box = place.region;
  leash.place = place.name;
  leash.margin_m = place.metres_outside(leash.home);
  leash.centre = box.centre();
  leash.radius_m = place.radius_m;
  if (place.radius_m > 0) return;
  leash.outline = place.outline;
  if (!leash.outline.empty()) return;
  leash.outline = {{box.min.x, 0, box.min.z},
                   {box.max.x, 0, box.min.z},
                   {box.max.x, 0, box.max.z},
                   {box.min.x, 0, box.max.z}};
}

}  // namespace

bool is_in_world(const World& world, const MonsterRecord& monster) {
  return !monster.spawn || monster.slot < world.spawns[monster.spawn].count;
}

bool is_in_world(const World& world, const ContainerRecord& container) {
  return items::is_in_use(world, container);
}

bool is_entity(const SectorState& state, RecordId id) {
  const RecordBook& records = state.records;
  if (state.bodies.find(id) || records.find<PersonRecord>(id)) return true;
  if (const auto* player = records.find<PlayerRecord>(id)) return !player->deleted;
  if (const auto* monster = records.find<MonsterRecord>(id))
    return is_in_world(state.now.world, *monster);
  const auto* container = records.find<ContainerRecord>(id);
  return container && is_in_world(state.now.world, *container);
}

Form form_of(const SectorState& state, RecordId id) {
  if (state.bodies.find(id)) return Form::near;
  if (id.type() == RecordType::player) return Form::offline;
  const auto* container = state.records.find<ContainerRecord>(id);
  return container && state.near_cells.contains(cell_at(state.now.world.atlas, container->location))
             ? Form::near
             : Form::far;
}

Location whereabouts(const SectorState& state, RecordId id, GameTime time) {
  const auto* container = state.records.find<ContainerRecord>(id);
  return container ? container->location : far::location_of(state, id, time);
}

Stats stats_from_record(const SectorState& state, RecordId id) {
  const World& world = state.now.world;
  const Belongings* belongings = far::belongings_of(state, id);
  return stats_of(world, far::kind_of(state, id), level_in_record(state, id),
                  belongings ? items::gear_of(world, *belongings) : std::vector<Modifier>());
}

Summary summarise(const SectorState& state, RecordId id, GameTime time) {
  Summary summary{.id = id,
                  .name = std::string(far::name_if_here(state, id)),
                  .location = whereabouts(state, id, time),
                  .form = form_of(state, id)};
  summary.place = smallest_place_at(state.now.world.atlas, summary.location);
  if (id.type() == RecordType::container) return summary;
  summary.kind = far::kind_of(state, id);
  summary.health = far::health_of(state, id, time).points;
  if (const Body* body = state.bodies.find(id))
    add_body(*body, summary);
  else
    add_record(state, time, summary);
  return summary;
}

std::vector<Vec3> path_ahead(const SectorState& state, RecordId id, GameTime time,
                             std::size_t most) {
  std::vector<Vec3> ahead;
  if (const Body* body = state.bodies.find(id)) {
    const std::vector<Vec3>& path = body->motion.path;
    std::copy_n(path.rbegin(), std::min(path.size(), most), std::back_inserter(ahead));
  } else if (const Itinerary* itinerary = walker(state, id, time)) {
    const far::Walk walk = far::walk_of(state, *itinerary);
    const double done = static_cast<double>((time - walk.departs).ms) /
                        static_cast<double>((walk.arrives - walk.departs).ms);
    ahead = corners_after(walk.path, static_cast<float>(done) * walk.path.length_m());
    ahead.resize(std::min(ahead.size(), most));
  }
  return ahead;
}

std::vector<ScenarioRef> scenarios_carried(const SectorState& state, RecordId id) {
  if (id.type() == RecordType::container) return {};
  const auto* monster = state.records.find<MonsterRecord>(id);
  const Body stand_in{
      .id = id, .kind = far::kind_of(state, id), .spawn = monster ? monster->spawn : SpawnRef{}};
  return verbs::scenarios_of(state, stand_in);
}

Leash leash_of(const World& world, const Body& body) {
  const Temper& temper = world.kinds[body.kind].temper;
  Leash leash{.home = body.home,
              .centre = body.home,
              .hard_beyond_m = temper.chase_beyond_m,
              .past_m = metres_past_leash(world, body, body.location.position)};
  if (const PlaceDef* place = leash_place(world, body)) {
    take_shape(*place, leash);
  } else if (temper.leash_polygon.empty()) {
    leash.radius_m = temper.leash_m;
  } else {
    leash.outline = temper.leash_polygon;
    for (Vec3& corner : leash.outline) corner += body.home;
  }
  return leash;
}

}  // namespace yonder::inspect
