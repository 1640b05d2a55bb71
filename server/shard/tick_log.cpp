#include "server/shard/tick_log.h"

#include <algorithm>

namespace yonder {

void TickLog::add(const PhaseTimes& times) {
  if (ticks_.size() == ticks_kept) ticks_.pop_front();
  ticks_.push_back(times);
}

TickFigures TickLog::figures() const {
  TickFigures figures{.ticks = static_cast<std::int32_t>(ticks_.size())};
  for (const PhaseTimes& tick : ticks_) {
    Instant::duration whole{};
    for (std::size_t phase = 0; phase < tick.size(); ++phase) {
      figures.mean[phase] += tick[phase];
      figures.longest[phase] = std::max(figures.longest[phase], tick[phase]);
      whole += tick[phase];
    }
    figures.longest_tick = std::max(figures.longest_tick, whole);
  }
  for (Instant::duration& sum : figures.mean) sum /= std::max(figures.ticks, 1);
  return figures;
}

}  // namespace yonder
