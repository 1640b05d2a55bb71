// A hierarchy of boxes over a level's triangles, for lines of sight and for baking a part of it.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/space/level/level.h"

namespace yonder {

bool boxes_overlap(const Box& one, const Box& other);
bool line_meets(const Box& box, Vec3 from, Vec3 to);

class TriangleTree {
 public:
  // There must be a triangle.
  explicit TriangleTree(std::vector<Triangle> triangles);

  Box bounds() const { return nodes_.front().box; }
  // All that reach into the box, and a few beside it, in an order that is always the same.
  std::vector<const Triangle*> near(const Box& box) const;
  // Whether the line passes through either face of a triangle that is not `low`.
  bool hides(Vec3 from, Vec3 to) const;

 private:
  // A node's children follow it.
  struct Node {
    Box box;
    std::uint32_t first = 0;  // of a leaf's triangles
    std::uint32_t count = 0;  // zero for a branch
    std::uint32_t after = 0;  // the next node that is not beneath it
  };

  void grow(std::uint32_t first, std::uint32_t count);
  bool any_of(auto&& enters, auto&& test) const;

  std::vector<Triangle> triangles_;
  std::vector<Node> nodes_;
};

}  // namespace yonder
