#pragma once

#include "formats/tiled/map_source.h"
#include "formats/value.h"

namespace yonder::formats {

// A level's places, portals, spawns and routes.
void read_level_objects(Fields& fields, MapSource& map);

}  // namespace yonder::formats
