#pragma once

#include <algorithm>
#include <mutex>

#include "server/runtime/runtime.h"
#include "sim/core/time.h"

namespace yonder {

// The world's calendar, carried on by this process's clock between the database's answers. It never
// goes back. Any thread may call.
class CalendarClock {
 public:
  CalendarClock(const Runtime& runtime, const Calendar& calendar, GameTime now)
      : runtime_(runtime), calendar_(calendar), set_at_(runtime.now()), set_to_(now) {}

  GameTime now() const {
    const std::scoped_lock lock(mutex_);
    return reading(runtime_.now());
  }

  void catch_up_to(GameTime time) {
    const std::scoped_lock lock(mutex_);
    const Instant instant = runtime_.now();
    if (time <= reading(instant)) return;
    set_at_ = instant;
    set_to_ = time;
  }

  // No more than `limit`, so that a wait for `never` overflows nothing.
  Instant::duration wait_for(GameTime time, std::chrono::duration<double> limit) const {
    const std::chrono::duration<double> wait(calendar_.real_seconds_in(time - now()));
    return std::chrono::ceil<Instant::duration>(std::clamp(wait, {}, limit));
  }

 private:
  GameTime reading(Instant instant) const {
    return set_to_ + calendar_.span_of(std::chrono::duration<double>(instant - set_at_).count());
  }

  const Runtime& runtime_;
  Calendar calendar_;
  mutable std::mutex mutex_;
  Instant set_at_;
  GameTime set_to_;
};

}  // namespace yonder
