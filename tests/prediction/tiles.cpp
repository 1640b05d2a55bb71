#include "tests/prediction/tiles.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <queue>
#include <set>
#include <utility>

namespace yonder::prediction {
namespace {

constexpr double skin = 1.0 / 128;

// Where a line is stopped.
struct Hit {
  Point at;
  bool along_x = false;
};

int tile_of(const Tiles& tiles, double coordinate) {
  return static_cast<int>(std::floor(coordinate / tiles.size_m));
}

bool is_open(const Tiles& tiles, int x, int z) {
  const auto column = static_cast<std::size_t>(x);
  const auto row = static_cast<std::size_t>(z);
  return x >= 0 && z >= 0 && row < tiles.rows.size() && column < tiles.rows[row].size() &&
         tiles.open.find(tiles.rows[row][column]) != std::string::npos;
}

// The share of the line at which it leaves `tile` along one axis.
double leaves_at(const Tiles& tiles, int tile, double from, double to) {
  if (tile == tile_of(tiles, to)) return std::numeric_limits<double>::infinity();
  return ((tile + (to > from ? 1 : 0)) * tiles.size_m - from) / (to - from);
}

Point inside(const Tiles& tiles, int x, int z, Point point, double margin) {
  const double size = tiles.size_m;
  return {std::clamp(point.x, (x + margin) * size, (x + 1 - margin) * size),
          std::clamp(point.z, (z + margin) * size, (z + 1 - margin) * size)};
}

bool is_open(const Tiles& tiles, Point point) {
  return is_open(tiles, tile_of(tiles, point.x), tile_of(tiles, point.z));
}

std::optional<Hit> follow(const Tiles& tiles, Point from, Point to) {
  const int way_x = to.x > from.x ? 1 : -1;
  const int way_z = to.z > from.z ? 1 : -1;
  int x = tile_of(tiles, from.x);
  int z = tile_of(tiles, from.z);
  while (x != tile_of(tiles, to.x) || z != tile_of(tiles, to.z)) {
    const double share_x = leaves_at(tiles, x, from.x, to.x);
    const double share_z = leaves_at(tiles, z, from.z, to.z);
    const bool along_x = share_x == share_z ? is_open(tiles, x + way_x, z) : share_x < share_z;
    const int next_x = along_x ? x + way_x : x;
    const int next_z = along_x ? z : z + way_z;
    if (!is_open(tiles, next_x, next_z)) {
      const Point side = from + (to - from) * std::min(share_x, share_z);
      return Hit{inside(tiles, x, z, side, skin), along_x};
    }
    x = next_x;
    z = next_z;
  }
  return std::nullopt;
}

}  // namespace

Point slide(const Tiles& tiles, Point from, Point to) {
  for (int pass = 0; pass < 2; ++pass) {
    const std::optional<Hit> hit = follow(tiles, from, to);
    if (!hit) return to;
    from = hit->at;
    if (hit->along_x) {
      to.x = from.x;
    } else {
      to.z = from.z;
    }
  }
  return from;
}

bool is_clear(const Tiles& tiles, Point from, Point to, double margin) {
  constexpr std::array<Point, 4> diagonals{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
  return std::ranges::all_of(diagonals, [&](Point diagonal) {
    const Point offset = diagonal * (margin * tiles.size_m);
    return is_open(tiles, from + offset) && !follow(tiles, from + offset, to + offset);
  });
}

std::optional<Point> nearest_open(const Tiles& tiles, Point point, double reach_m) {
  if (is_open(tiles, point)) return point;
  std::optional<Point> nearest;
  for (int z = tile_of(tiles, point.z - reach_m); z <= tile_of(tiles, point.z + reach_m); ++z) {
    for (int x = tile_of(tiles, point.x - reach_m); x <= tile_of(tiles, point.x + reach_m); ++x) {
      const Point candidate = inside(tiles, x, z, point, skin);
      if (!is_open(tiles, x, z) || distance(point, candidate) > reach_m) continue;
      reach_m = distance(point, candidate);
      nearest = candidate;
    }
  }
  return nearest;
}

Point inside_own_tile(const Tiles& tiles, Point point, double margin) {
  return inside(tiles, tile_of(tiles, point.x), tile_of(tiles, point.z), point, margin);
}

bool are_joined(const Tiles& tiles, Point from, Point to) {
  using Tile = std::pair<int, int>;
  const Tile start{tile_of(tiles, from.x), tile_of(tiles, from.z)};
  // From the goal, since one that is cut off is mostly in a small pocket.
  std::queue<Tile> edge;
  edge.emplace(tile_of(tiles, to.x), tile_of(tiles, to.z));
  std::set<Tile> seen{edge.front()};
  for (; !edge.empty() && edge.front() != start; edge.pop()) {
    const auto [x, z] = edge.front();
    for (const Tile& next : {Tile{x + 1, z}, Tile{x - 1, z}, Tile{x, z + 1}, Tile{x, z - 1}}) {
      if (is_open(tiles, next.first, next.second) && seen.insert(next).second) edge.push(next);
    }
  }
  return !edge.empty();
}

}  // namespace yonder::prediction
