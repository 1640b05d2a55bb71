// Small worlds drawn by lot: walls, water and safe ground, and kinds, skills and statuses of every
// sort. Their timers are short, so that a few seconds take a fight through all its stages.
#pragma once

#include <cstdint>

#include "tests/stage/sketch.h"

namespace yonder::test {

constexpr float random_field_m = 24;  // on each side

Sketch random_world(std::uint64_t seed);

}  // namespace yonder::test
