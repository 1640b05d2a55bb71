// One of the world's people walks from one of its places to another, once with every cell near and
// once with every cell far. Nobody else is about.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/state/world.h"

namespace yonder::calibration {

struct Journey {
  std::string from;
  std::string to;
  // In real seconds; nothing for a walker who never arrived.
  std::optional<double> near_s;
  std::optional<double> far_s;

  // As a fraction of the near time; 1 if only one of them arrived.
  double gap() const;
};

// Fewer when the world has no people, or few places that are a walk apart.
std::vector<Journey> time_journeys(const World& world, std::uint64_t seed, std::int32_t count);

}  // namespace yonder::calibration
