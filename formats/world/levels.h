#pragma once

#include <span>
#include <vector>

#include "formats/tiled/map_source.h"
#include "formats/world/loading.h"

namespace yonder::formats {

// After the graphs, the kinds' areas and the players. It gives each kind's mask its size.
void link_levels(Loading& loading, const std::vector<MapSource>& maps);

// Says whether the spawn has floor to stand on.
bool find_floor(Loading& loading, const MapSource& level, const SpawnSource& source,
                std::span<const KindRef> kinds, AreaMask areas, SpawnDef& spawn);
std::optional<Location> read_level_location(Value written, Fields& fields, MapRef map,
                                            const MapSource& level);

}  // namespace yonder::formats
