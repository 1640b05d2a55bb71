// A Tiled map, reduced to what matters to a server: which tiles block, and the objects whose types
// Yonder knows. Groups and offsets are applied here. Whatever could change the meaning of those and
// is not understood is refused by name; the rest of the file is the client's business.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/node.h"
#include "formats/tiled/map_names.h"
#include "sim/space/tile_grid.h"

namespace yonder::formats {

enum class ObjectType : std::uint8_t { spawn, portal, place, area, route, spot, road };

struct TiledObject {
  ObjectType type = ObjectType::spawn;
  Origin origin;
  std::int64_t id = 0;
  std::string name;
  Box region;                    // in tiles
  std::vector<Node> properties;  // scalars
  std::vector<Vec3> corners;     // of a line, or of an outline that does not fill `region`
  bool closed = false;           // an outline
};

struct TiledMap {
  TileGrid grid;  // of ground and blocked tiles
  // What Tiled calls the grid's first tile. An infinite map may reach left of 0,0 and above it.
  Tile corner;
  std::vector<TiledObject> objects;
  bool whole = true;  // false when an object was reported and dropped
};

// Reads `folder / file`. Gives nothing, having said why, when its ground cannot be known.
std::optional<TiledMap> load_tiled_map(const std::filesystem::path& folder, const std::string& file,
                                       const MapNames& names, Diagnostics& diagnostics);

}  // namespace yonder::formats
