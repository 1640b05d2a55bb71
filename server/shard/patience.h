#pragma once

#include <chrono>
#include <cstddef>

namespace yonder {

// How long a shard puts up with things.
struct Patience {
  // A sector that was moved is not moved for balance within this time.
  std::chrono::milliseconds settling = std::chrono::seconds(60);
  // An imbalance must last this long before anything is done about it.
  std::chrono::milliseconds imbalance = std::chrono::seconds(2);
  // When no newer generation has run for so long, its upgrade counts as rolled back.
  std::chrono::milliseconds rollback = std::chrono::minutes(5);
  // While a commit is stuck, a sector goes on ticking up to these two bounds, and then pauses.
  std::chrono::milliseconds uncommitted_time = std::chrono::seconds(30);
  std::size_t uncommitted_changes = 100'000;
};

}  // namespace yonder
