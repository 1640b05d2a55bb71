// What levels and maps of open space share: both are YAML files that give things by coordinates.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "formats/tiled/map_source.h"
#include "formats/value.h"

namespace yonder::formats {

constexpr std::size_t max_listed_points = 1000;  // of a route, or a place's spots

// Those in a folder of the world, in order of name, with only `name` and `file` filled in.
std::vector<MapSource> list_yaml_maps(const std::filesystem::path& world, const char* folder,
                                      Diagnostics& diagnostics);

// A list of x, y and z, each within those bounds.
std::optional<Vec3> read_triple(Value written, double least, double most);
// Such as "[0, 250, -4000]".
std::string spell_point(Vec3 point);

ObjectSource object_named_by(Value entry, const MapSource& map, const Box& region = {});
// It is left out when it has no region.
void add_spawn_in(const std::optional<Box>& region, Value entry, Fields& fields, MapSource& map);
void add_route(Value entry, const std::function<std::optional<Vec3>(Value)>& read_corner,
               MapSource& map);

}  // namespace yonder::formats
