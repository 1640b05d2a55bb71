#include "tools/cli/ctl_flags.h"

#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "formats/scalars.h"
#include "sim/core/text.h"

namespace yonder::cli::ctl {

CommandLine add_subject_flags(CommandLine command, Subject& subject, const std::string& about) {
  return command.number("id", subject.id, 1, largest_id, about)
      .text("--player", subject.player, "A character's name, in place of the id");
}

std::string plain(std::string_view flag, const std::string& text) {
  if (!is_plain_text(text))
    throw UsageError(fmt::format("{} must be UTF-8 with no control characters", flag));
  return text;
}

CommandLine add_paging_flags(CommandLine command, Paging& paging) {
  return command.number("--limit", paging.limit, 1, 1000, "Rows on a page")
      .text("--page", paging.page, "The token that the page before ended with");
}

std::int64_t read_time_ms(std::string_view flag, std::string_view text) {
  if (text.starts_with("day ")) text.remove_prefix(text.find(' ') + 1);
  std::int32_t day = 0;
  const char* stop = std::from_chars(text.begin(), text.end(), day).ptr;
  const std::string_view rest(stop, text.end());
  std::optional<GameSpan> time;
  if (rest.empty()) time = GameSpan{};
  if (rest.starts_with(' ')) time = formats::parse_time_of_day(rest.substr(1));
  if (day < 1 || !time)
    throw UsageError(
        fmt::format("{} takes a day from 1 and perhaps a time, as 12 or '12 08:30'", flag));
  return ((day - 1) * game_day).ms + time->ms;
}

std::int64_t read_time_of_day_ms(std::string_view flag, std::string_view text) {
  const std::optional<GameSpan> time = formats::parse_time_of_day(text);
  if (!time) throw UsageError(fmt::format("{} takes a time of day, as 18:30", flag));
  return time->ms;
}

std::int64_t read_span_ms(std::string_view flag, std::string_view text) {
  // Content spells days only on the calendar.
  auto span = formats::parse_duration(text);
  if (const std::size_t unit = text.find('d'); !span && unit != std::string_view::npos)
    span =
        formats::parse_duration(fmt::format("{}game {}", text.substr(0, unit), text.substr(unit)));
  if (!span || text.find("game") != std::string_view::npos)
    throw UsageError(fmt::format("{} takes a length of time, as 90s, 10min, 2h or 7d", flag));
  return std::llround(span->seconds * 1000);
}

std::int64_t read_seconds(std::string_view flag, std::string_view text) {
  const std::int64_t ms = read_span_ms(flag, text);
  if (ms == 0) throw UsageError(fmt::format("{} must be above zero", flag));
  return (ms + 999) / 1000;
}

double read_number(std::string_view flag, std::string_view text) {
  const std::optional<double> number = formats::parse_number(text);
  if (!number) throw UsageError(fmt::format("{} takes a number", flag));
  return *number;
}

std::vector<float> read_numbers(std::string_view flag, const std::string& text) {
  const std::vector<std::string> parts = absl::StrSplit(text, ',');
  std::vector<float> numbers;
  numbers.reserve(parts.size());
  for (const std::string& part : parts)
    numbers.push_back(static_cast<float>(read_number(flag, part)));
  return numbers;
}

std::pair<std::string, std::string> read_pair(std::string_view flag, std::string_view form,
                                              const std::string& text) {
  const std::size_t equals = plain(flag, text).find('=');
  if (equals == std::string::npos)
    throw UsageError(fmt::format("{} takes {}, not '{}'", flag, form, text));
  return {text.substr(0, equals), text.substr(equals + 1)};
}

}  // namespace yonder::cli::ctl
