// Recast turns one patch of a level into Detour's data.
#pragma once

#include <cstdint>
#include <string>

#include "sim/space/level/scenery.h"

namespace yonder {

// Rises whenever the same level would bake to other bytes.
constexpr std::uint64_t level_baking_version = 1;

// A polygon's area is its AreaKind. Its flags hold that kind's bit of an AreaMask and, above these
// bits, the number of its barrier, from 1. Closing that sets the bit of `blocked`.
constexpr int barrier_shift = 6;
constexpr std::uint16_t area_flags = (1U << barrier_shift) - 1;
constexpr std::uint16_t closed_flag = AreaMask{}.with(AreaKind::blocked).bits;

// Empty where there is no floor. Any number of threads may bake at once. Throws
// std::runtime_error, naming the cause.
std::string bake_level_patch(const Scenery& scenery, const AgentSize& size, std::int32_t patch);

}  // namespace yonder
