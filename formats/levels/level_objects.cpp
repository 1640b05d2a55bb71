#include "formats/levels/level_objects.h"

#include <fmt/core.h>

#include "formats/levels/level_values.h"
#include "formats/space/space_source.h"
#include "sim/state/spawn_definitions.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_level_points = 1000;  // of a route, or a place's spots
constexpr Vec3 default_place_size{6, 2, 6};
constexpr double max_level_portal_radius_m = 100;

ObjectSource level_object(const MapSource& map, Value entry, const Box& region = {}) {
  const Node& node = entry.node();
  return {node.origin, fmt::format("{}#{}", map.name, node.key), node.key, region};
}

void read_level_place(MapSource& map, Value entry) {
  Fields fields(entry);
  if (const std::optional<Box> region = read_level_box(fields, default_place_size))
    map.places.push_back(level_object(map, entry, *region));
  else
    map.has_all_places = false;
  const Value spots = fields.optional("spots");
  std::size_t count = 0;
  for (const Value type : spots.entries()) {
    for (const Value written : type.items()) {
      const std::optional<Vec3> point = read_level_point(written);
      if (!point || ++count > max_level_points) continue;
      map.spots.push_back(
          {.origin = written.node().origin, .name = type.node().key, .region = {*point, *point}});
    }
  }
  if (count > max_level_points)
    spots.error(fmt::format("a place has {} spots at most", max_level_points));
}

// It is flat, so that it cannot be reached from the floor above.
void read_level_portal(MapSource& map, Value entry) {
  Fields fields(entry);
  const std::optional<Vec3> at = read_level_point(fields.required("at"));
  const float radius_m = fields.optional("radius").number(0, max_level_portal_radius_m).value_or(1);
  const std::optional<std::string> to_map = fields.required("to_map").name();
  const std::optional<Vec3> to = read_triple(fields.required("to"), -100'000, 100'000);
  if (!at || !to_map || !to) return;
  const Vec3 reach{radius_m, level_box_sink_m, radius_m};
  map.portals.push_back({level_object(map, entry, {*at - reach, *at + reach}), *to_map, {}, to});
}

void read_level_spawn(MapSource& map, Value entry) {
  Fields fields(entry);
  const std::optional<Box> region = read_level_box(fields, Vec3{});
  const std::optional<std::string> name = fields.optional("of").name();
  const std::optional<std::int32_t> count(fields.optional("count").integer(0, max_spawn_count));
  const std::optional<Duration> respawn = fields.optional("respawn").duration();
  if (!region) return;
  map.spawns.push_back({level_object(map, entry, *region), count, respawn});
  if (name) map.spawns.back().name = *name;
}

void read_level_route(MapSource& map, Value entry) {
  Fields fields(entry);
  RouteSource route{level_object(map, entry), fields.optional("closed").boolean().value_or(true)};
  const Value through = fields.required("through");
  const std::vector<Value> points = through.items();
  for (const Value written : points)
    if (const std::optional<Vec3> point = read_level_point(written))
      route.corners.push_back(*point);
  const bool fits = points.size() >= 2 && points.size() <= max_level_points;
  if (!fits) through.error(fmt::format("a route has 2 to {} points", max_level_points));
  if (fits && route.corners.size() == points.size())
    map.routes.push_back(std::move(route));
  else
    map.has_all_places = false;
}

}  // namespace

void read_level_objects(Fields& fields, MapSource& map) {
  for (const Value entry : fields.optional("places").entries()) read_level_place(map, entry);
  for (const Value entry : fields.optional("portals").entries()) read_level_portal(map, entry);
  for (const Value entry : fields.optional("spawns").entries()) read_level_spawn(map, entry);
  for (const Value entry : fields.optional("routes").entries()) read_level_route(map, entry);
}

}  // namespace yonder::formats
