#include "sim/space/level/triangle_tree.h"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <span>

#include "sim/core/require.h"

namespace yonder {
namespace {

constexpr std::uint32_t triangles_per_leaf = 4;

// Moeller and Trumbore's test. A triangle counts as a hair larger, so no line slips between two.
bool pierces(const Triangle& triangle, Vec3 from, Vec3 to) {
  constexpr double hair = 1e-6;
  const glm::dvec3 corner = triangle.corners[0];
  const glm::dvec3 side = glm::dvec3(triangle.corners[1]) - corner;
  const glm::dvec3 other_side = glm::dvec3(triangle.corners[2]) - corner;
  const glm::dvec3 way = glm::dvec3(to) - glm::dvec3(from);
  const glm::dvec3 across = glm::cross(way, other_side);
  const double volume = glm::dot(side, across);
  if (volume == 0) return false;
  const glm::dvec3 offset = glm::dvec3(from) - corner;
  const glm::dvec3 lifted = glm::cross(offset, side);
  const double u = glm::dot(offset, across) / volume;
  const double v = glm::dot(way, lifted) / volume;
  const double along = glm::dot(other_side, lifted) / volume;
  return u >= -hair && v >= -hair && u + v <= 1 + hair && along >= 0 && along <= 1;
}

}  // namespace

bool boxes_overlap(const Box& one, const Box& other) {
  return glm::all(glm::lessThanEqual(one.min, other.max)) &&
         glm::all(glm::lessThanEqual(other.min, one.max));
}

bool line_meets(const Box& box, Vec3 from, Vec3 to) {
  constexpr float rounding_m = 0.005F;
  float enters = 0;
  float leaves = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const float low = box.min[axis] - rounding_m - from[axis];
    const float high = box.max[axis] + rounding_m - from[axis];
    const float length = to[axis] - from[axis];
    if (length == 0) {
      if (low > 0 || high < 0) return false;
      continue;
    }
    enters = std::max(enters, std::min(low / length, high / length));
    leaves = std::min(leaves, std::max(low / length, high / length));
  }
  return enters <= leaves;
}

TriangleTree::TriangleTree(std::vector<Triangle> triangles) : triangles_(std::move(triangles)) {
  require(!triangles_.empty(), "a level has a triangle");
  grow(0, static_cast<std::uint32_t>(triangles_.size()));
}

void TriangleTree::grow(std::uint32_t first, std::uint32_t count) {
  const std::span<Triangle> own = std::span(triangles_).subspan(first, count);
  Box box{Vec3{INFINITY}, Vec3{-INFINITY}};
  for (const Triangle& triangle : own)
    for (const Vec3 corner : triangle.corners)
      box = {glm::min(box.min, corner), glm::max(box.max, corner)};
  const std::size_t node = nodes_.size();
  nodes_.push_back({box, first, count <= triangles_per_leaf ? count : 0});
  if (count > triangles_per_leaf) {
    const Vec3 size = box.max - box.min;
    int axis = size.x >= size.z ? 0 : 2;
    if (size.y > size[axis]) axis = 1;
    std::ranges::stable_sort(own, {}, [axis](const Triangle& it) {
      return it.corners[0][axis] + it.corners[1][axis] + it.corners[2][axis];
    });
    grow(first, count / 2);
    grow(first + count / 2, count - count / 2);
  }
  nodes_[node].after = static_cast<std::uint32_t>(nodes_.size());
}

bool TriangleTree::any_of(auto&& enters, auto&& test) const {
  for (std::size_t at = 0; at < nodes_.size();) {
    const Node& node = nodes_[at];
    if (!enters(node.box)) {
      at = node.after;
      continue;
    }
    if (std::ranges::any_of(std::span(triangles_).subspan(node.first, node.count), test))
      return true;
    ++at;
  }
  return false;
}

std::vector<const Triangle*> TriangleTree::near(const Box& box) const {
  std::vector<const Triangle*> found;
  any_of([&](const Box& it) { return boxes_overlap(it, box); },
         [&](const Triangle& it) {
           found.push_back(&it);
           return false;
         });
  return found;
}

bool TriangleTree::hides(Vec3 from, Vec3 to) const {
  return any_of(
      [&](const Box& it) { return line_meets(it, from, to); },
      [&](const Triangle& it) { return it.kind != AreaKind::low && pierces(it, from, to); });
}

}  // namespace yonder
