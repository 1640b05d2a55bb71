// Takes the most urgent of many, without sorting those that are never reached: they are dealt into
// bands by their size, and a band is sorted when its turn comes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

namespace yonder {

// Shows `take` the positions of the urgencies, which are above zero, until it returns false. The
// highest comes first, and of equals the earlier.
void take_by_urgency(std::span<const float> urgencies, const auto& take) {
  // A positive float's bits rise with it. Its first 12 make 16 bands for each doubling.
  constexpr int band_shift = 19;
  constexpr std::int32_t bands = 256;
  constexpr std::int32_t top_band = std::bit_cast<std::int32_t>(64.0F) >> band_shift;
  const auto band_of = [&](float urgency) {
    return std::clamp(top_band - (std::bit_cast<std::int32_t>(urgency) >> band_shift), 0,
                      bands - 1);
  };

  std::array<std::uint32_t, bands> ends{};
  for (const float urgency : urgencies) ++ends[band_of(urgency)];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
  std::vector<std::uint64_t> keys(urgencies.size());
  for (std::uint32_t at = 0; at < urgencies.size(); ++at) {
    const std::uint64_t bits = std::bit_cast<std::uint32_t>(urgencies[at]);
    keys[ends[band_of(urgencies[at])]++] = bits << 32 | ~at;
  }

  auto next = keys.begin();
  for (const std::uint32_t end : ends) {
    std::sort(next, keys.begin() + end, std::greater{});
    for (; next != keys.begin() + end; ++next)
      if (!take(~static_cast<std::uint32_t>(*next))) return;
  }
}

}  // namespace yonder
