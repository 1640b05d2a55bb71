#pragma once

#include <cstdint>
#include <functional>

namespace yonder::formats {

// Does the jobs from 0 up to `count` on every core, and throws what any of them threw.
void side_by_side(std::uint32_t count, const std::function<void(std::uint32_t)>& job);

}  // namespace yonder::formats
