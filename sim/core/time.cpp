#include "sim/core/time.h"

#include <fmt/core.h>

#include <cmath>

namespace yonder {

GameSpan Calendar::span_of(double real_seconds) const {
  return {std::llround(real_seconds * rate * 1000)};
}

GameSpan Calendar::span_of_ticks(Tick ticks) const {
  return span_of(static_cast<double>(ticks) / ticks_per_second);
}

double Calendar::real_seconds_in(GameSpan span) const {
  return static_cast<double>(span.ms) / (rate * 1000);
}

std::string to_string(GameTime time) {
  const std::int64_t minutes = since_midnight(time).ms / game_minute.ms;
  return fmt::format("day {} {:02}:{:02}", time.ms / game_day.ms + 1, minutes / 60, minutes % 60);
}

}  // namespace yonder
