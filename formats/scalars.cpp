#include "formats/scalars.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <vector>

namespace yonder::formats {
namespace {

struct Unit {
  std::string_view symbol;
  std::string_view word;
  double seconds;
};
constexpr std::array units{Unit{"ms", "millisecond", 0.001}, Unit{"s", "second", 1},
                           Unit{"min", "minute", 60}, Unit{"h", "hour", 3600},
                           Unit{"d", "day", 86400}};

// In lower case, and without spaces.
std::string squeezed(std::string_view text) {
  // Spreadsheets put the two no-break ones before "PM" and "%".
  return absl::StrReplaceAll(absl::AsciiStrToLower(std::string(text)),
                             {{" ", ""}, {"\u00A0", ""}, {"\u202F", ""}});
}

std::optional<int> parse_clock_part(std::string_view text, std::size_t least_digits, int most) {
  int value = 0;
  if (text.size() < least_digits || text.size() > 2) return std::nullopt;
  if (!std::ranges::all_of(text, absl::ascii_isdigit)) return std::nullopt;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value <= most ? std::optional(value) : std::nullopt;
}

}  // namespace

double Duration::real_seconds(const Calendar& calendar) const {
  return on_calendar ? seconds / calendar.rate : seconds;
}

Tick Duration::ticks(const Calendar& calendar) const {
  return std::max<Tick>(ticks_in(real_seconds(calendar)), seconds > 0 ? 1 : 0);
}

GameSpan Duration::span(const Calendar& calendar) const {
  return on_calendar ? GameSpan{std::llround(seconds * 1000)} : calendar.span_of(seconds);
}

bool may_be_thousands_mark(std::string_view text, std::size_t mark) {
  const std::size_t first = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  const std::size_t end = std::min(text.find_first_not_of("0123456789", mark + 1), text.size());
  return mark > first && mark <= first + 3 && text[first] != '0' && end == mark + 4;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size() || !std::isfinite(value))
    return std::nullopt;
  return value;
}

std::optional<double> parse_percentage(std::string_view text) {
  if (!text.ends_with('%')) return std::nullopt;
  text.remove_suffix(1);
  for (const std::string_view space : {" ", "\u00A0", "\u202F"})
    if (text.ends_with(space)) text.remove_suffix(space.size());
  const std::optional<double> percent = parse_number(text);
  return percent ? std::optional(*percent / 100) : std::nullopt;
}

std::optional<bool> parse_boolean(std::string_view text) {
  const std::string word = absl::AsciiStrToLower(std::string(text));
  if (word == "true" || word == "yes") return true;
  if (word == "false" || word == "no") return false;
  return std::nullopt;
}

std::optional<Duration> parse_duration(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<double> count = parse_number(text.substr(0, digits));
  std::string unit = squeezed(text.substr(digits));
  const bool on_calendar = unit.starts_with("game");
  if (on_calendar) unit.erase(0, 4);
  for (const auto& [symbol, word, seconds] : units) {
    const bool named = unit == symbol || unit == word || unit == std::string(word) + "s";
    // A bare "2 days" could as well mean either clock.
    if (!count || !named || (word == "day" && !on_calendar)) continue;
    if (*count * seconds <= max_duration_s) return Duration{*count * seconds, on_calendar};
  }
  return std::nullopt;
}

std::optional<GameSpan> parse_time_of_day(std::string_view text) {
  std::string clock = absl::StrReplaceAll(squeezed(text), {{"a.m.", "am"}, {"p.m.", "pm"}});
  const bool afternoon = clock.ends_with("pm");
  const bool twelve_hours = afternoon || clock.ends_with("am");
  if (twelve_hours) clock.resize(clock.size() - 2);
  const std::vector<std::string> parts = absl::StrSplit(clock, ':');
  if (parts.size() < (twelve_hours ? 1 : 2) || parts.size() > 3) return std::nullopt;
  std::optional<int> hour = parse_clock_part(parts[0], 1, twelve_hours ? 12 : 23);
  const std::optional<int> minute = parts.size() > 1 ? parse_clock_part(parts[1], 2, 59) : 0;
  const std::optional<int> second = parts.size() == 3 ? parse_clock_part(parts[2], 2, 59) : 0;
  if (!hour || !minute || !second) return std::nullopt;
  if (twelve_hours) hour = *hour % 12 + (afternoon ? 12 : 0);
  return GameSpan{((*hour * 60LL + *minute) * 60 + *second) * 1000};
}

}  // namespace yonder::formats
