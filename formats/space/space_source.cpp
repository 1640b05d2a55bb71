#include "formats/space/space_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/yaml.h"
#include "sim/space/open_space.h"
#include "sim/state/spawn_definitions.h"

namespace yonder::formats {
namespace {

// A float still tells centimetres apart at the edge.
constexpr double max_side_m = 200'000;
constexpr float default_scale = 50;
constexpr double max_scale = 1000;
constexpr float max_cells_a_side = 512;
constexpr std::size_t max_points = 1000;  // of a route, or a place's spots
// At scale 1.
constexpr float place_radius_m = 10;
constexpr float portal_radius_m = 2;

std::optional<Vec3> read_point(Value written) {
  return read_triple(written, -max_side_m, max_side_m);
}

void read_scale(Fields& fields, Vec3 size, MapDef& map) {
  const Value cell = fields.optional("cell");
  const Value view = fields.optional("view");
  map.scale = fields.optional("scale").number(1, max_scale).value_or(default_scale);
  map.cell_m = cell.number(4, 100'000).value_or(MapDef{}.cell_m * map.scale);
  map.view_m = view.number(1, 100'000).value_or(MapDef{}.view_m * map.scale);
  if (map.view_m > map.cell_m * max_cells_in_view) {
    (view ? view : cell)
        .error(fmt::format("a view of {} m spans more than {} cells of {} m", map.view_m,
                           max_cells_in_view, map.cell_m));
  } else if (std::max(size.x, size.z) > map.cell_m * max_cells_a_side) {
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
        if (++count <= max_points) read_spot(type, offset, place->region.centre(), radius_m);
    }
    if (count > max_points) spots.error(fmt::format("a place has {} spots at most", max_points));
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
    const std::optional<std::string> name = fields.optional("of").name();
    const std::optional<std::int32_t> count(fields.optional("count").integer(0, max_spawn_count));
    const std::optional<Duration> respawn = fields.optional("respawn").duration();
    if (!object) return;
    map_.spawns.push_back({*object, count, respawn});
    map_.spawns.back().name = name.value_or(object->name);
  }

  void read_route(Value entry) {
    Fields fields(entry);
    RouteSource route{named(entry), fields.optional("closed").boolean().value_or(true)};
    const Value through = fields.required("through");
    const std::vector<Value> points = through.items();
    for (const Value written : points)
      if (const std::optional<Vec3> point = inside(written, 0)) route.corners.push_back(*point);
    const bool fits = points.size() >= 2 && points.size() <= max_points;
    if (!fits) through.error(fmt::format("a route has 2 to {} points", max_points));
    if (fits && route.corners.size() == points.size())
      map_.routes.push_back(std::move(route));
    else
      map_.has_all_places = false;
  }

 private:
  ObjectSource named(Value entry) const {
    const Node& node = entry.node();
    return {node.origin, fmt::format("{}#{}", map_.name, node.key), node.key};
  }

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
    ObjectSource object = named(entry);
    object.region = {*centre - radius_m, *centre + radius_m};
    return object;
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

std::vector<MapSource> list_yaml_maps(const std::filesystem::path& world, const char* folder,
                                      Diagnostics& diagnostics) {
  std::vector<std::filesystem::path> files;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(world / folder, no_folder))
    if (!entry.path().filename().string().starts_with('.'))
      files.push_back(entry.path().filename());
  std::ranges::sort(files);
  std::vector<MapSource> maps;
  for (const std::filesystem::path& name : files) {
    const Origin origin{(folder / name).string()};
    if (name.extension() == ".yml")
      diagnostics.warning(origin, "this file is not read; a map's name ends in .yaml");
    else if (name.extension() == ".yaml" && check_name(name.stem().string(), origin, diagnostics))
      maps.push_back({.name = name.stem().string(), .file = origin.file});
  }
  return maps;
}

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

std::optional<Vec3> read_triple(Value written, double least, double most) {
  if (!written) return std::nullopt;
  if (!written.is(Shape::list) || written.items().size() != 3) {
    written.error("this must be three numbers, x, y and z, such as [1000, 250, 4000]");
    return std::nullopt;
  }
  std::array<std::optional<float>, 3> parts;
  std::ranges::transform(written.items(), parts.begin(),
                         [&](Value part) { return part.number(least, most); });
  const auto& [x, y, z] = parts;
  return x && y && z ? std::optional(Vec3{*x, *y, *z}) : std::nullopt;
}

std::string spell_point(Vec3 point) {
  return fmt::format("[{:g}, {:g}, {:g}]", point.x, point.y, point.z);
}

}  // namespace yonder::formats
