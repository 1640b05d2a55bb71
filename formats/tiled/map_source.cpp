#include "formats/tiled/map_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>

#include "formats/folder.h"
#include "formats/tiled/coverage.h"
#include "formats/tiled/ground.h"
#include "formats/tiled/properties.h"
#include "formats/tiled/tiled_map.h"
#include "sim/state/definitions.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_tile_coordinate = 1'000'000;

std::optional<Duration> read_respawn(const Properties& properties, const MapNames& names) {
  const Value in_ms = properties.find(names.spawn_respawn_ms);
  if (!in_ms) return properties.optional(names.spawn_respawn).duration();
  if (!same_name(names.spawn_respawn, names.spawn_respawn_ms))
    properties.find(names.spawn_respawn).error("this spawn gives its time to respawn twice");
  const auto most_ms = static_cast<std::int64_t>(max_duration_s * 1000);
  return Duration{.seconds = static_cast<double>(in_ms.integer(0, most_ms).value_or(0)) / 1000};
}

SpawnSource read_spawn(ObjectSource object, const Properties& properties, const MapNames& names,
                       const TileGrid& grid) {
  if (object.region.min == Vec3{} && object.region.max == Vec3{}) object.region = grid.bounds();
  const auto count = properties.optional(names.spawn_count).integer(0, max_spawn_count);
  return {std::move(object), std::optional<std::int32_t>(count), read_respawn(properties, names)};
}

PortalSource read_portal(ObjectSource object, const Properties& properties, const MapNames& names) {
  const auto coordinate = [&](const std::string& name) {
    return static_cast<std::int32_t>(
        properties.required(name).integer(-max_tile_coordinate, max_tile_coordinate).value_or(0));
  };
  return {std::move(object),
          properties.required(names.portal_to_map).name().value_or(""),
          {coordinate(names.portal_to_x), coordinate(names.portal_to_z)}};
}

// An area never opens a wall, and a pond in a safe town stays water whichever was drawn first.
void paint_area(const std::vector<Tile>& tiles, Value kind, TileGrid& grid) {
  const std::array<std::string, 3> names{"water", "safe", "low"};
  constexpr std::array kinds{AreaKind::water, AreaKind::safe, AreaKind::low};
  if (!kind) return;
  const std::string& written = kind.node().text;
  const auto* name =
      std::ranges::find_if(names, [&](const std::string& it) { return same_name(written, it); });
  if (name == names.end()) {
    kind.error(unknown_name("kind of area", written, names));
    return;
  }
  for (const Tile tile : tiles)
    if (grid.is_open(tile, dry_land))
      grid.tiles[grid.index_of(tile)] = kinds.at(name - names.begin());
}

void read_object(MapSource& map, const TiledObject& object, const MapNames& names,
                 Diagnostics& diagnostics) {
  const std::size_t errors = diagnostics.error_count();
  const auto keep = [&](auto& list, auto source) {
    if (diagnostics.error_count() == errors)
      list.push_back(std::move(source));
    else if (object.type == ObjectType::place || object.type == ObjectType::route)
      map.has_all_places = false;
  };
  if (object.type != ObjectType::portal && object.type != ObjectType::area &&
      object.type != ObjectType::road) {
    if (object.name.empty())
      diagnostics.error(object.origin, "a spawn, a spot, a route or a place needs a name");
    else
      check_name(object.name, object.origin, diagnostics);
  } else {
    Value(Node{Shape::scalar, object.origin, "name", object.name}, diagnostics).text();
  }
  TileGrid& grid = *map.grid;
  const Properties properties(object.properties, object.origin, diagnostics);
  ObjectSource source{object.origin,
                      fmt::format("{}#{}", map.name, object.id),
                      object.name,
                      {object.region.min * grid.tile_m, object.region.max * grid.tile_m},
                      object.corners};
  for (Vec3& corner : source.corners) corner *= grid.tile_m;
  switch (object.type) {
    case ObjectType::spawn: keep(map.spawns, read_spawn(source, properties, names, grid)); break;
    case ObjectType::portal: keep(map.portals, read_portal(source, properties, names)); break;
    case ObjectType::place: keep(map.places, source); break;
    case ObjectType::route: keep(map.routes, RouteSource{source, object.closed}); break;
    case ObjectType::spot: keep(map.spots, source); break;
    case ObjectType::road:
      if (object.closed) source.corners.push_back(source.corners.front());
      keep(map.roads, source.corners);
      break;
    case ObjectType::area:
      paint_area(object.corners.empty() ? open_tiles_in(grid, source.region, dry_land)
                                        : tiles_under(object.corners, true, grid),
                 properties.required(names.area_kind), grid);
      break;
  }
}

// JSON beside a TMX file of its name is that map's export. A `.json` file may be anything.
bool is_map_file(const std::filesystem::path& file) {
  const std::string extension = file.extension().string();
  if (same_name(extension, ".tmx")) return true;
  std::error_code ignored;
  if (std::filesystem::exists(std::filesystem::path(file).replace_extension(".tmx"), ignored))
    return false;
  if (!same_name(extension, ".json") || !std::filesystem::is_regular_file(file, ignored))
    return same_name(extension, ".tmj");
  std::ifstream stream(file);
  for (std::string word; std::getline(stream, word, '"');)
    if (word == "layers") return true;
  return false;
}

bool holds_maps(const std::filesystem::path& folder) {
  return std::ranges::any_of(visible_names_in(folder), [](const std::filesystem::path& name) {
    return name.extension() == ".tmx" || name.extension() == ".tmj";
  });
}

}  // namespace

std::vector<MapSource> list_maps(const std::filesystem::path& base, const std::string& folder,
                                 const Origin& named_at, Diagnostics& diagnostics) {
  std::vector<std::filesystem::path> files;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(base / folder, error))
    if (!entry.path().filename().string().starts_with('.'))
      files.push_back(entry.path().filename());
  std::ranges::sort(files, {}, [](const auto& file) { return std::pair(file.stem(), file); });

  std::vector<MapSource> maps;
  for (const std::filesystem::path& name : files) {
    const Origin origin{(folder / name).lexically_normal().string()};
    if (holds_maps(base / folder / name))
      diagnostics.warning(origin, "the maps in this folder are not read; move them up beside it");
    if (!is_map_file(base / folder / name)) continue;
    if (!maps.empty() && maps.back().name == name.stem())
      diagnostics.error(origin, "another file gives a map the same name");
    else if (check_name(name.stem().string(), origin, diagnostics))
      maps.push_back({.name = name.stem().string(), .file = origin.file});
  }
  if (!maps.empty() && maps.size() <= max_maps) return maps;
  const std::string found = error ? error.message() : fmt::format("it has {}", maps.size());
  diagnostics.error(named_at, fmt::format("the folder {} must hold 1 to {} Tiled maps: {}",
                                          quote(folder), max_maps, found));
  return {};
}

void read_map(MapSource& map, const std::filesystem::path& base, const MapNames& names,
              float tile_m, Diagnostics& diagnostics) {
  std::optional<TiledMap> tiled = load_tiled_map(base, map.file, names, diagnostics);
  if (!tiled) return;
  map.grid = std::move(tiled->grid);
  map.grid->tile_m = tile_m;
  map.corner = tiled->corner;
  map.has_all_places = tiled->whole;
  for (const TiledObject& object : tiled->objects) read_object(map, object, names, diagnostics);
}

void aim_portals(std::vector<MapSource>& maps) {
  std::map<std::string_view, Tile> corners;
  for (const MapSource& map : maps) corners[map.name] = map.corner;
  for (MapSource& map : maps) {
    if (!map.grid) continue;
    for (PortalSource& portal : map.portals) {
      const Tile corner = corners[portal.to_map];
      portal.to = {portal.to.column - corner.column, portal.to.row - corner.row};
    }
  }
}

}  // namespace yonder::formats
