#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "server/runtime/runtime.h"

namespace yonder {

// Lets things through at a steady rate, with a burst after a quiet spell.
class Throttle {
 public:
  Throttle(std::int64_t per_second, std::int64_t burst)
      : cost_(Instant::duration(std::chrono::seconds(1)) / per_second), burst_(burst) {}

  bool has_room(Instant now) const { return paid_until_ + cost_ <= now + cost_ * burst_; }
  bool is_rested(Instant now) const { return paid_until_ <= now; }
  // It may run into debt.
  void charge(Instant now, std::int64_t count) {
    paid_until_ = std::max(paid_until_, now) + cost_ * count;
  }
  bool admit(Instant now) {
    if (!has_room(now)) return false;
    charge(now, 1);
    return true;
  }

 private:
  Instant::duration cost_;
  std::int64_t burst_;
  Instant paid_until_;
};

}  // namespace yonder
