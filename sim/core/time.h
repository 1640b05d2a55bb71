// Two clocks. Bodies count ticks, which overload may stretch. Records use the calendar, which runs
// at a fixed multiple of real time whatever the ticks do.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <string>

namespace yonder {

using Tick = std::int64_t;
constexpr Tick ticks_per_second = 20;
constexpr float tick_seconds = 1.0F / ticks_per_second;

constexpr Tick ticks_in(double seconds) {
  return static_cast<Tick>(seconds * 2 * ticks_per_second + 1) / 2;
}

// A length of calendar time.
struct GameSpan {
  std::int64_t ms = 0;
  auto operator<=>(const GameSpan&) const = default;
};
constexpr GameSpan game_minute{60'000};
constexpr GameSpan game_hour{60 * game_minute.ms};
constexpr GameSpan game_day{24 * game_hour.ms};

// A moment on the calendar, counted from the midnight that begins day 1.
struct GameTime {
  std::int64_t ms = 0;
  auto operator<=>(const GameTime&) const = default;
};
constexpr GameTime never{std::numeric_limits<std::int64_t>::max()};

constexpr GameSpan operator*(std::int64_t count, GameSpan span) {
  return {count * span.ms};
}
constexpr GameTime operator+(GameTime time, GameSpan span) {
  return {time.ms + span.ms};
}
constexpr GameTime operator-(GameTime time, GameSpan span) {
  return {time.ms - span.ms};
}
constexpr GameSpan operator-(GameTime later, GameTime earlier) {
  return {later.ms - earlier.ms};
}
constexpr GameSpan since_midnight(GameTime time) {
  return {(time.ms % game_day.ms + game_day.ms) % game_day.ms};
}

struct Calendar {
  double rate = 60;                             // calendar seconds in a real second
  GameTime start = GameTime{} + 8 * game_hour;  // when a new world begins

  GameSpan span_of(double real_seconds) const;
  GameSpan span_of_ticks(Tick ticks) const;
  double real_seconds_in(GameSpan span) const;
};

// Such as "day 3 08:15".
std::string to_string(GameTime time);

}  // namespace yonder
