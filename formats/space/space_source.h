// Maps of open space. Each is a YAML file that gives its places, portals, spawns and routes by
// their coordinates.
#pragma once

#include <filesystem>
#include <vector>

#include "formats/tiled/map_source.h"
#include "formats/value.h"
#include "sim/space/atlas.h"

namespace yonder::formats {

constexpr const char* space_folder = "space";
// Bounds the cells that one player keeps near.
constexpr float max_cells_in_view = 8;

// Those in a folder of the world, in order of name, with only `name` and `file` filled in.
std::vector<MapSource> list_yaml_maps(const std::filesystem::path& world, const char* folder,
                                      Diagnostics& diagnostics);
// Fills in the rest of the source, and the map's terrain and scale.
void read_space_map(MapSource& source, MapDef& map, const std::filesystem::path& world,
                    Diagnostics& diagnostics);

// A list of x, y and z, each within those bounds.
std::optional<Vec3> read_triple(Value written, double least, double most);
// Such as "[0, 250, -4000]".
std::string spell_point(Vec3 point);

}  // namespace yonder::formats
