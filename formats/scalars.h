// How content spells numbers, switches and times. Each of these takes all of its text or none.
#pragma once

#include <optional>
#include <string_view>

#include "sim/core/time.h"

namespace yonder::formats {

// A length of time as it was written: "90s" in real time, or "6 game hours" on the calendar.
struct Duration {
  double seconds = 0;
  bool on_calendar = false;

  double real_seconds(const Calendar& calendar) const;
  Tick ticks(const Calendar& calendar) const;
  GameSpan span(const Calendar& calendar) const;
};

// A hundred years, which keeps sums of calendar times far from overflow at any rate.
constexpr double max_duration_s = 100.0 * 365 * 24 * 3600;

// Whether what stands at `mark` could part thousands, as in "1,250" and unlike in "0,250" or
// "1,25".
bool may_be_thousands_mark(std::string_view text, std::size_t mark);

std::optional<double> parse_number(std::string_view text);      // finite, and decimal
std::optional<double> parse_percentage(std::string_view text);  // "30%" gives 0.3
std::optional<bool> parse_boolean(std::string_view text);       // true, false, yes or no
std::optional<Duration> parse_duration(std::string_view text);
std::optional<GameSpan> parse_time_of_day(std::string_view text);  // "18:30", "6 PM"

}  // namespace yonder::formats
