// Where an imported world's players begin. In order of weight: portals lead on from there to most
// of the maps, monsters live close by, and so does a portal.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "formats/tiled/map_source.h"

namespace yonder::formats {

struct Start {
  std::size_t map = 0;
  Tile tile;
};

// Every map has its grid. Gives nothing when none has dry land.
std::optional<Start> choose_start(const std::vector<MapSource>& maps);

}  // namespace yonder::formats
