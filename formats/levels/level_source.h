// Levels. Each is a YAML file that says how to bake the OBJ file beside it, and what lies where.
#pragma once

#include <filesystem>

#include "formats/tiled/map_source.h"
#include "sim/space/atlas.h"

namespace yonder::formats {

constexpr const char* levels_folder = "levels";

// Fills in the rest of the source, and the map's terrain. Without a terrain, the source has no
// objects either.
void read_level(MapSource& source, MapDef& map, const std::filesystem::path& world,
                Diagnostics& diagnostics);

}  // namespace yonder::formats
