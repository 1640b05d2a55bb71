// Detour's own limits, which hold for tiles and for levels alike.
#pragma once

#include <bit>

namespace yonder {

// A search that needs more ends as a partial path.
constexpr int max_search_nodes = 65'535;

// A 32-bit reference has 22 bits left to number patches and their polygons.
inline bool can_be_numbered(int patches, int polygons_in_a_patch) {
  return std::bit_width(patches - 1U) + std::bit_width(polygons_in_a_patch - 1U) <= 22;
}

}  // namespace yonder
