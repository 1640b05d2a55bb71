// Tiled's XML, reduced to what matters to a server: which tiles block, and the objects whose types
// Yonder knows. Groups and offsets are applied here. Whatever could change the meaning of those and
// is not understood is refused by name; the rest of the file is the client's business.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/node.h"
#include "formats/tiled/map_names.h"
#include "sim/space/tile_grid.h"

namespace yonder::formats {

constexpr std::size_t max_map_bytes = 256 << 20;
constexpr std::size_t max_corners = 1000;

enum class ObjectType : std::uint8_t { spawn, portal, place, area, route, spot, road };

struct TiledObject {
  ObjectType type = ObjectType::spawn;
  Origin origin;
  std::int64_t id = 0;
  std::string name;
  Box region;                    // in tiles
  std::vector<Node> properties;  // scalars
  std::vector<Vec3> corners;     // of a polygon or a polyline, which `region` bounds
  bool closed = false;           // a polygon
};

struct TiledMap {
  TileGrid grid;  // of ground and blocked tiles
  std::vector<TiledObject> objects;
  bool whole = true;  // false when an object was reported and dropped
};

// Reads `folder / file`. Gives nothing, having said why, when its ground cannot be known.
std::optional<TiledMap> load_tmx(const std::filesystem::path& folder, const std::string& file,
                                 const MapNames& names, Diagnostics& diagnostics);

}  // namespace yonder::formats
