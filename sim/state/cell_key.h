#pragma once

#include <cmath>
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
  const Vec3 in_cells = glm::floor(location.position / atlas.maps[location.map].cell_m);
  return {location.map, static_cast<std::int32_t>(in_cells.x),
          static_cast<std::int32_t>(in_cells.z)};
}

// Visits every cell of the square that reaches `range_m` from `centre`, row by row.
void for_cells_around(const Atlas& atlas, Location centre, float range_m, auto&& visit) {
  const CellKey low = cell_at(atlas, {centre.map, centre.position - range_m});
  const CellKey high = cell_at(atlas, {centre.map, centre.position + range_m});
  for (std::int32_t z = low.z; z <= high.z; ++z)
    for (std::int32_t x = low.x; x <= high.x; ++x) visit(CellKey{centre.map, x, z});
}

}  // namespace yonder
