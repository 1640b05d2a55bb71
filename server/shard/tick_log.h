#pragma once

#include <deque>

#include "server/shard/visit.h"

namespace yonder {

// The times of a sector's latest ticks.
class TickLog {
 public:
  static constexpr std::size_t ticks_kept = 100;

  void add(const PhaseTimes& times);
  TickFigures figures() const;

 private:
  std::deque<PhaseTimes> ticks_;
};

}  // namespace yonder
