#include "formats/levels/level_objects.h"

#include <fmt/core.h>

#include "formats/levels/level_values.h"
#include "formats/yaml_maps.h"

namespace yonder::formats {
namespace {

constexpr Vec3 default_place_size{6, 2, 6};
constexpr double max_level_portal_radius_m = 100;

void read_level_place(MapSource& map, Value entry) {
  Fields fields(entry);
  if (const std::optional<Box> region = read_level_box(fields, default_place_size))
    map.places.push_back(object_named_by(entry, map, *region));
  else
    map.has_all_places = false;
  const Value spots = fields.optional("spots");
  std::size_t count = 0;
  for (const Value type : spots.entries()) {
    for (const Value written : type.items()) {
      const std::optional<Vec3> point = read_level_point(written);
      if (!point || ++count > max_listed_points) continue;
      map.spots.push_back(
          {.origin = written.node().origin, .name = type.node().key, .region = {*point, *point}});
    }
  }
  if (count > max_listed_points)
    spots.error(fmt::format("a place has {} spots at most", max_listed_points));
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
  map.portals.push_back({object_named_by(entry, map, {*at - reach, *at + reach}), *to_map, {}, to});
}

void read_level_spawn(MapSource& map, Value entry) {
  Fields fields(entry);
  add_spawn_in(read_level_box(fields, Vec3{}), entry, fields, map);
}

}  // namespace

void read_level_objects(Fields& fields, MapSource& map) {
  for (const Value entry : fields.optional("places").entries()) read_level_place(map, entry);
  for (const Value entry : fields.optional("portals").entries()) read_level_portal(map, entry);
  for (const Value entry : fields.optional("spawns").entries()) read_level_spawn(map, entry);
  for (const Value entry : fields.optional("routes").entries())
    add_route(entry, read_level_point, map);
}

}  // namespace yonder::formats
