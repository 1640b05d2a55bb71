// Chooses a sector's tempo from how long its ticks take. One that cannot hold the full rate first
// turns thrifty, and only if that is not enough runs fewer ticks. It judges by the median of each
// second, so a single long tick changes nothing.
#pragma once

#include <chrono>
#include <vector>

#include "server/runtime/runtime.h"
#include "sim/core/time.h"
#include "sim/state/tempo.h"

namespace yonder {

constexpr auto full_tick_period = std::chrono::microseconds(1'000'000 / ticks_per_second);

class Pacer {
 public:
  struct Sample {
    Instant::duration taken{};  // with the wait for a thread
    Instant::duration computed{};
  };

  void note(Instant now, Sample tick);

  Tempo tempo() const { return tempo_; }
  Instant::duration tick_period() const { return full_tick_period * 100 / tempo_.percent; }
  // Its ticks are long enough to make other sectors' late, if they shared threads on equal terms.
  bool is_heavy() const { return heavy_; }

 private:
  void judge(Instant::duration taken);

  Tempo tempo_;
  bool heavy_ = false;
  int calm_seconds_ = 0;
  Instant first_sample_at_;
  std::vector<Sample> samples_;
};

}  // namespace yonder
