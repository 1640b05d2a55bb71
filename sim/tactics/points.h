// Point queries: where to stand. Points are laid out in a pattern, put on the ground, and judged.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/tactics/judging.h"

namespace yonder::tactics {

struct FoundPoint {
  std::optional<Vec3> point;
  std::int64_t steps = 0;  // that it cost
};

// It reserves nothing. `noted` may be null.
FoundPoint find_point(const Mind& mind, PointQueryRef query, Random& random,
                      Ranking* noted = nullptr);

// How many it lays out at most.
std::int64_t count_points(const PointQueryDef& query);

}  // namespace yonder::tactics
