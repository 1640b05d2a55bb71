#include "formats/yaml_maps.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/folder.h"
#include "sim/state/spawn_definitions.h"

namespace yonder::formats {

std::vector<MapSource> list_yaml_maps(const std::filesystem::path& world, const char* folder,
                                      Diagnostics& diagnostics) {
  std::vector<MapSource> maps;
  for (const std::filesystem::path& name : visible_names_in(world / folder)) {
    const Origin origin{(folder / name).string()};
    if (name.extension() == ".yml")
      diagnostics.warning(origin, "this file is not read; a map's name ends in .yaml");
    else if (name.extension() == ".yaml" && check_name(name.stem().string(), origin, diagnostics))
      maps.push_back({.name = name.stem().string(), .file = origin.file});
  }
  return maps;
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

ObjectSource object_named_by(Value entry, const MapSource& map, const Box& region) {
  const Node& node = entry.node();
  return {node.origin, fmt::format("{}#{}", map.name, node.key), node.key, region};
}

void add_spawn_in(const std::optional<Box>& region, Value entry, Fields& fields, MapSource& map) {
  const std::optional<std::string> name = fields.optional("of").name();
  const std::optional<std::int32_t> count(fields.optional("count").integer(0, max_spawn_count));
  const std::optional<Duration> respawn = fields.optional("respawn").duration();
  if (!region) return;
  map.spawns.push_back({object_named_by(entry, map, *region), count, respawn});
  if (name) map.spawns.back().name = *name;
}

void add_route(Value entry, const std::function<std::optional<Vec3>(Value)>& read_corner,
               MapSource& map) {
  Fields fields(entry);
  RouteSource route{object_named_by(entry, map),
                    fields.optional("closed").boolean().value_or(true)};
  const Value through = fields.required("through");
  const std::vector<Value> points = through.items();
  for (const Value written : points)
    if (const std::optional<Vec3> point = read_corner(written)) route.corners.push_back(*point);
  const bool fits = points.size() >= 2 && points.size() <= max_listed_points;
  if (!fits) through.error(fmt::format("a route has 2 to {} points", max_listed_points));
  if (fits && route.corners.size() == points.size())
    map.routes.push_back(std::move(route));
  else
    map.has_all_places = false;
}

}  // namespace yonder::formats
