// What a YAML file or a table says, as a tree whose every node knows where it was written. Since
// both become this tree, one piece of code reads a definition from either.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/diagnostics.h"

namespace yonder::formats {

class Sketch;

enum class Shape : std::uint8_t { nothing, scalar, list, mapping };

struct Node {
  Shape shape = Shape::nothing;
  Origin origin;     // in a mapping, the line is that of the node's key
  std::string key;   // in a mapping, where no two are alike
  std::string text;  // of a scalar
  bool quoted = false;
  int header_line = 0;  // of a table's cell: where its column is named
  // In written order. A table's cell is a scalar, and also holds the parts between its commas.
  std::vector<Node> children;
  mutable Sketch* sketch = nullptr;  // null unless schemas are being drawn
};

}  // namespace yonder::formats
