#pragma once

#include <cstdint>
#include <utility>

#include "sim/space/atlas.h"

namespace yonder {

// Names a square of a map. Cell (0, 0) starts at the map's origin.
struct CellKey {
  MapRef map;
  std::int32_t x = 0;
  std::int32_t z = 0;

  auto operator<=>(const CellKey&) const = default;

  static void fields(auto& self, auto& field) {
    field("map", self.map);
    field("x", self.x);
    field("z", self.z);
  }
  template <class State>
  friend State AbslHashValue(State state, CellKey key) {
    return State::combine(std::move(state), key.map.index, key.x, key.z);
  }
};

inline CellKey cell_at(const Atlas& atlas, Location location) {
  const float cell_m = atlas.maps[location.map].cell_m;
  // std::floor takes several times as long where the compiler may not count on SSE4.
  const auto line_of = [cell_m](float metres) {
    const float cells = metres / cell_m;
    const auto whole = static_cast<std::int32_t>(cells);
    return cells < static_cast<float>(whole) ? whole - 1 : whole;
  };
  return {location.map, line_of(location.position.x), line_of(location.position.z)};
}

// Visits every cell that the box touches, row by row.
void for_cells_of(const Atlas& atlas, MapRef map, const Box& box, auto&& visit) {
  const CellKey low = cell_at(atlas, {map, box.min});
  const CellKey high = cell_at(atlas, {map, box.max});
  for (std::int32_t z = low.z; z <= high.z; ++z)
    for (std::int32_t x = low.x; x <= high.x; ++x) visit(CellKey{map, x, z});
}

// The same for the part of the map within `range_m` of `centre` along each axis.
void for_cells_around(const Atlas& atlas, Location centre, float range_m, auto&& visit) {
  const Box bounds = atlas.maps[centre.map].terrain->bounds();
  const Box box{bounds.nearest_to(centre.position - range_m),
                bounds.nearest_to(centre.position + range_m)};
  for_cells_of(atlas, centre.map, box, visit);
}

}  // namespace yonder
