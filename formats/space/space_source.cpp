#include "formats/space/space_source.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats/cells.h"
#include "formats/yaml.h"
#include "formats/yaml_maps.h"
#include "sim/space/open_space.h"

namespace yonder::formats {
namespace {

// A float still tells centimetres apart at the edge.
constexpr double max_side_m = 200'000;
constexpr float default_scale = 50;
constexpr double max_scale = 1000;
constexpr float max_cells_a_side = 512;
// At scale 1.
constexpr float place_radius_m = 10;
constexpr float portal_radius_m = 2;

std::optional<Vec3> read_point(Value written) {
  return read_triple(written, -max_side_m, max_side_m);
}

void read_scale(Fields& fields, Vec3 size, MapDef& map) {
  map.scale = fields.optional("scale").number(1, max_scale).value_or(default_scale);
  map.cell_m = MapDef{}.cell_m * map.scale;
  map.view_m = MapDef{}.view_m * map.scale;
  if (read_cells(fields, map.cell_m, map.view_m) &&
      std::max(size.x, size.z) > map.cell_m * max_cells_a_side) {
    fields.optional("size").error(
        fmt::format("this is more than {} cells of {} m a side; raise 'cell' or 'scale'",
                    max_cells_a_side, map.cell_m));
  }
}

class ObjectReader {
 public:
  ObjectReader(MapSource& map, const Box& bounds, float scale)
      : map_(map), bounds_(bounds), scale_(scale) {}

  void read_place(Value entry) {
    Fields fields(entry);
    const float radius_m =
        fields.optional("radius").number(1, max_side_m).value_or(place_radius_m * scale_);
    const std::optional<ObjectSource> place = ball(entry, fields.required("at"), radius_m);
    const Value spots = fields.optional("spots");
    if (!place) {
      map_.has_all_places = false;
      return;
    }
    map_.places.push_back(*place);
    std::size_t count = 0;
    for (const Value type : spots.entries()) {
      for (const Value offset : type.items())
        if (++count <= max_listed_points) read_spot(type, offset, place->region.centre(), radius_m);
    }
    if (count > max_listed_points)
      spots.error(fmt::format("a place has {} spots at most", max_listed_points));
  }

  void read_portal(Value entry) {
    Fields fields(entry);
    const float radius_m =
        fields.optional("radius").number(0, max_side_m).value_or(portal_radius_m * scale_);
    const std::optional<ObjectSource> object = ball(entry, fields.required("at"), radius_m);
    const std::optional<std::string> to_map = fields.required("to_map").name();
    const std::optional<Vec3> to = read_point(fields.required("to"));
    if (object && to_map && to) map_.portals.push_back({*object, *to_map, {}, to});
  }

  void read_spawn(Value entry) {
    Fields fields(entry);
    const float spread_m = fields.optional("spread").number(0, max_side_m).value_or(0);
    const std::optional<ObjectSource> object = ball(entry, fields.required("at"), spread_m);
    add_spawn_in(object ? std::optional(object->region) : std::nullopt, entry, fields, map_);
  }

  void read_route(Value entry) {
    add_route(entry, [this](Value corner) { return inside(corner, 0); }, map_);
  }

 private:
  // The point, if it is on the map with that much room around it.
  std::optional<Vec3> inside(Value written, float room_m) const {
    const std::optional<Vec3> point = read_point(written);
    const auto holds = [&](Vec3 corner) { return bounds_.nearest_to(corner) == corner; };
    if (!point || (holds(*point - room_m) && holds(*point + room_m))) return point;
    written.error(fmt::format("{}{} is not inside the map, which reaches from {} to {}",
                              spell_point(*point),
                              room_m > 0 ? fmt::format(", with the {} m around it,", room_m) : "",
                              spell_point(bounds_.min), spell_point(bounds_.max)));
    return std::nullopt;
  }

  std::optional<ObjectSource> ball(Value entry, Value at, float radius_m) const {
    const std::optional<Vec3> centre = inside(at, radius_m);
    if (!centre) return std::nullopt;
    return object_named_by(entry, map_, {*centre - radius_m, *centre + radius_m});
  }

  void read_spot(Value type, Value written, Vec3 centre, float radius_m) {
    const std::optional<Vec3> offset = read_point(written);
    if (!offset) return;
    if (glm::length(*offset) >= radius_m) {
      written.error(
          fmt::format("a spot is measured from its place's middle, and this one is not "
                      "inside its radius of {} m",
                      radius_m));
      return;
    }
    const Vec3 point = centre + *offset;
    map_.spots.push_back(
        {.origin = written.node().origin, .name = type.node().key, .region = {point, point}});
  }

  MapSource& map_;
  Box bounds_;
  float scale_;
};

}  // namespace

void read_space_map(MapSource& source, MapDef& map, const std::filesystem::path& world,
                    Diagnostics& diagnostics) {
  map.scale = default_scale;
  const std::optional<Node> tree = load_yaml(world, source.file, diagnostics);
  if (!tree) return;
  Fields fields(Value(*tree, diagnostics));
  const std::optional<Vec3> size = read_triple(fields.required("size"), 10, max_side_m);
  read_scale(fields, size.value_or(Vec3{}), map);
  // With no size, its names are still defined.
  const Vec3 half = size ? *size / 2.0F : Vec3{INFINITY};
  const Box bounds{-half, half};
  source.space = bounds;
  source.has_all_places = tree->shape == Shape::mapping;
  if (size) map.terrain = open_space(bounds);

  ObjectReader reader(source, bounds, map.scale);
  for (const Value entry : fields.optional("places").entries()) reader.read_place(entry);
  for (const Value entry : fields.optional("portals").entries()) reader.read_portal(entry);
  for (const Value entry : fields.optional("spawns").entries()) reader.read_spawn(entry);
  for (const Value entry : fields.optional("routes").entries()) reader.read_route(entry);
}

}  // namespace yonder::formats
