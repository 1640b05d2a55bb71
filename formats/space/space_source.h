// Maps of open space. Each is a YAML file that gives its places, portals, spawns and routes by
// their coordinates.
#pragma once

#include <filesystem>

#include "formats/tiled/map_source.h"
#include "sim/space/atlas.h"

namespace yonder::formats {

constexpr const char* space_folder = "space";

// Fills in the rest of the source, and the map's terrain and scale.
void read_space_map(MapSource& source, MapDef& map, const std::filesystem::path& world,
                    Diagnostics& diagnostics);

}  // namespace yonder::formats
