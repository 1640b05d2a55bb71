// What each map's own file says, in metres and in Yonder's words. Names of other maps and of kinds
// are not resolved yet, so maps are read side by side, and an import can read them with no world.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/tiled/map_names.h"
#include "sim/space/level/level.h"
#include "sim/space/tile_grid.h"

namespace yonder::formats {

constexpr std::size_t max_maps = 10'000;

struct ObjectSource {
  Origin origin;
  std::string key;   // "<map>#<object id>"
  std::string name;  // what the designer called it
  Box region;
  std::vector<Vec3> corners;  // of a polygon or a polyline
};

// What it leaves unsaid comes from spawns.yaml.
struct SpawnSource : ObjectSource {
  std::optional<std::int32_t> count;
  std::optional<Duration> respawn;
};

struct RouteSource : ObjectSource {
  bool closed = false;
};

struct PortalSource : ObjectSource {
  std::string to_map;
  Tile to;                       // on a map of open space, in metres
  std::optional<Vec3> to_point;  // in place of that
};

struct BarrierSource {
  Origin origin;
  std::string name;
  std::string flag;
  bool closed_when = true;
};

struct MapSource {
  std::string name;
  std::string file;
  std::optional<TileGrid> grid;          // none when the file could not be read
  Tile corner;                           // see TiledMap
  std::optional<Box> space;              // in place of that, the bounds of open space
  std::shared_ptr<const Terrain> level;  // or a level, baked
  AgentSize largest;                     // that the level has a navmesh for
  std::vector<BarrierSource> barriers;
  bool has_all_places = false;
  std::vector<SpawnSource> spawns;
  std::vector<PortalSource> portals;
  std::vector<ObjectSource> places;
  std::vector<RouteSource> routes;
  std::vector<ObjectSource> spots;
  std::vector<std::vector<Vec3>> roads;
};

// The maps in `base / folder`, in order of name, with only `name` and `file` filled in. A folder
// that has none is reported at `named_at`.
std::vector<MapSource> list_maps(const std::filesystem::path& base, const std::string& folder,
                                 const Origin& named_at, Diagnostics& diagnostics);

// Fills in the rest from `base / map.file`.
void read_map(MapSource& map, const std::filesystem::path& base, const MapNames& names,
              float tile_m, Diagnostics& diagnostics);

// Once all are read. A portal that was drawn in Tiled names its arrival as Tiled numbers tiles.
void aim_portals(std::vector<MapSource>& maps);

}  // namespace yonder::formats
