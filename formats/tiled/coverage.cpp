#include "formats/tiled/coverage.h"

#include <algorithm>
#include <cmath>

namespace yonder::formats {
namespace {

// Where the outline crosses the line on which the axis `across` has this `level`.
std::vector<float> crossings_of(std::span<const Vec3> corners, bool closed, int across,
                                float level) {
  const int along = 2 - across;
  std::vector<float> crossings;
  for (std::size_t at = closed ? 0 : 1; at < corners.size(); ++at) {
    const Vec3 from = corners[(at + corners.size() - 1) % corners.size()];
    const Vec3 to = corners[at];
    if ((from[across] <= level) == (to[across] <= level)) continue;
    const float share = (level - from[across]) / (to[across] - from[across]);
    crossings.insert(crossings.end(), closed ? 1 : 2, std::lerp(from[along], to[along], share));
  }
  std::ranges::sort(crossings);
  return crossings;
}

std::int32_t whole_within(float tiles, std::int32_t count) {
  return static_cast<std::int32_t>(std::clamp(tiles, 0.0F, static_cast<float>(count)));
}

}  // namespace

Box bounds_of(std::span<const Vec3> corners) {
  Box box{corners.front(), corners.front()};
  for (const Vec3 corner : corners) box = {glm::min(box.min, corner), glm::max(box.max, corner)};
  return box;
}

std::vector<Tile> tiles_under(std::span<const Vec3> corners, bool closed, const TileGrid& grid) {
  const Box box = bounds_of(corners);
  std::vector<Tile> tiles;
  const auto add_at = [&](float x, float z) {
    if (x >= 0 && z >= 0 && x < static_cast<float>(grid.columns) &&
        z < static_cast<float>(grid.rows))
      tiles.push_back({static_cast<std::int32_t>(x), static_cast<std::int32_t>(z)});
  };
  const auto scan = [&](int across, std::int32_t lines, const auto& add_span) {
    const std::int32_t end = whole_within(box.max[across] + 1, lines);
    for (std::int32_t line = whole_within(box.min[across], lines); line < end; ++line) {
      const float level = static_cast<float>(line) + 0.5F;
      const std::vector<float> crossings = crossings_of(corners, closed, across, level);
      for (std::size_t at = 0; at + 1 < crossings.size(); at += 2)
        add_span(level, std::ceil(crossings[at] - 0.5F), std::ceil(crossings[at + 1] - 0.5F),
                 (crossings[at] + crossings[at + 1]) / 2);
    }
  };
  scan(2, grid.rows, [&](float z, float first, float end, float middle) {
    if (first == end) add_at(middle, z);
    for (std::int32_t x = whole_within(first, grid.columns); x < whole_within(end, grid.columns);
         ++x)
      tiles.push_back({x, static_cast<std::int32_t>(z)});
  });
  scan(0, grid.columns, [&](float x, float first, float end, float middle) {
    if (first == end) add_at(x, middle);
  });
  if (tiles.empty()) add_at(box.centre().x, box.centre().z);
  return tiles;
}

// Each row is the base of a histogram, whose largest rectangle a stack of rising bars finds.
std::optional<Box> largest_rectangle_of(std::span<const Tile> tiles) {
  if (tiles.empty()) return std::nullopt;
  const auto [left, right] = std::ranges::minmax(tiles, {}, &Tile::column);
  const auto [top, bottom] = std::ranges::minmax(tiles, {}, &Tile::row);
  const std::int32_t width = right.column - left.column + 2;  // the last is always empty
  std::vector<bool> has(static_cast<std::size_t>(width) * (bottom.row - top.row + 1));
  for (const Tile tile : tiles)
    has[(tile.row - top.row) * width + tile.column - left.column] = true;

  Box best;
  std::int32_t best_area = 0;
  std::vector<std::int32_t> heights(width);
  for (std::int32_t row = top.row; row <= bottom.row; ++row) {
    std::vector<std::pair<std::int32_t, std::int32_t>> rising;  // first columns, and heights
    for (std::int32_t at = 0; at < width; ++at) {
      heights[at] = has[(row - top.row) * width + at] ? heights[at] + 1 : 0;
      std::int32_t first = at;
      for (; !rising.empty() && rising.back().second >= heights[at]; rising.pop_back()) {
        first = rising.back().first;
        const std::int32_t height = rising.back().second;
        if ((at - first) * height <= best_area) continue;
        best_area = (at - first) * height;
        best = {Vec3(left.column + first, 0, row + 1 - height), Vec3(left.column + at, 0, row + 1)};
      }
      rising.emplace_back(first, heights[at]);
    }
  }
  return best;
}

}  // namespace yonder::formats
