// Map objects whose settings are left to spawns.yaml, and shapes other than rectangles.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "tests/stage/sketch.h"

namespace yonder::test {

inline MapObject bare_spawn(const std::string& name, Rectangle at) {
  return {"spawn", name, at, {}};
}

// `shape` is "polyline" or "polygon", and the corners are in tiles.
inline MapObject drawn(const std::string& type, const std::string& name, const std::string& shape,
                       const std::vector<std::pair<double, double>>& corners) {
  constexpr double tile_pixels = 16;
  const auto [left, top] = corners.front();
  std::string points;
  for (const auto& [x, z] : corners)
    points += fmt::format("{},{} ", (x - left) * tile_pixels, (z - top) * tile_pixels);
  return {type, name, {left, top, 0, 0}, {}, fmt::format("<{} points='{}'/>", shape, points)};
}

}  // namespace yonder::test
