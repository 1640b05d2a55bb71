// Points and boxes, as a level's file writes them.
#pragma once

#include <optional>

#include "formats/value.h"
#include "sim/core/geometry.h"

namespace yonder::formats {

// A floor is often a little below the point that was picked for it.
constexpr float level_box_sink_m = 0.5F;

std::optional<Vec3> read_level_point(Value written);
// From `at`, the middle of its base, and `size`, which is required unless there is a fallback.
std::optional<Box> read_level_box(Fields& fields, std::optional<Vec3> fallback_size = {});
// The `at` that it was made from.
Vec3 base_of(const Box& box);

}  // namespace yonder::formats
