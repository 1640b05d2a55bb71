// Writing a map's navmesh. docs/movement.md describes both files.
#pragma once

#include <string>

#include "sim/space/atlas.h"

namespace yonder::formats {

std::string write_navmesh_json(const MapDef& map);
std::string write_navmesh_obj(const MapDef& map);

}  // namespace yonder::formats
