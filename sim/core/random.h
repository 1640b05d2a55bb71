// SplitMix64 with distributions of its own, since the standard library's differ between vendors.
#pragma once

#include <cstdint>

#include "sim/core/hash.h"

namespace yonder {

struct Random {
  std::uint64_t state = 0;

  std::uint64_t next() { return scramble(state += golden_step); }
  // In [0, bound). The bias is below bound / 2^64.
  std::uint64_t below(std::uint64_t bound) { return next() % bound; }
  // In [0, 1).
  float unit() { return static_cast<float>(next() >> 40) * 0x1p-24F; }
  float between(float low, float high) { return low + (high - low) * unit(); }
  // Both ends included.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(below(high - low + 1));
  }
};

}  // namespace yonder
