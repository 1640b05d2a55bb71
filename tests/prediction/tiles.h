// The rules of docs/movement.md that go by tiles.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tests/prediction/point.h"

namespace yonder::prediction {

// The `tiles` of an exported navmesh, as one character may use them.
struct Tiles {
  double size_m = 1;
  std::vector<std::string> rows;
  // The characters of `rows` that it may enter.
  std::string open;
};

// Where a step ends that sets out from `from` for `to`.
Point slide(const Tiles& tiles, Point from, Point to);

// Whether the line lies in open tiles, even when it is moved by `margin` tiles along both axes.
bool is_clear(const Tiles& tiles, Point from, Point to, double margin = 0);

// The nearest point of an open tile, if there is one within `reach_m`.
std::optional<Point> nearest_open(const Tiles& tiles, Point point, double reach_m);

// The nearest point that lies at least `margin` tiles inside the tile of `point`.
Point inside_own_tile(const Tiles& tiles, Point point, double margin);

// Whether open tiles lead, side to side, from one open point to another.
bool are_joined(const Tiles& tiles, Point from, Point to);

}  // namespace yonder::prediction
