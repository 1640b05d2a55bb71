// The names of days, and how content picks among them.
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include <algorithm>

#include "formats/world/schedules.h"

namespace yonder::formats {
namespace {

constexpr std::size_t shortest_abbreviation = 3;

// The whole name in any letter case, or enough of its beginning to tell it from the others.
std::optional<std::size_t> position_of(std::string text, const std::vector<std::string>& names) {
  absl::StripAsciiWhitespace(&text);
  std::vector<std::size_t> begun;
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (same_name(names[at], text)) return at;
    if (text.size() >= shortest_abbreviation && absl::StartsWithIgnoreCase(names[at], text))
      begun.push_back(at);
  }
  return begun.size() == 1 ? std::optional(begun.front()) : std::nullopt;
}

// A range may run round the end: Fri-Mon.
bool add_range(const std::string& text, const std::vector<std::string>& names,
               DayFilter::Part& part) {
  std::optional<std::size_t> first = position_of(text, names);
  std::optional<std::size_t> last = first;
  // A name may have dashes of its own.
  for (std::size_t dash = text.find('-'); !(first && last) && dash != std::string::npos;
       dash = text.find('-', dash + 1)) {
    first = position_of(text.substr(0, dash), names);
    last = position_of(text.substr(dash + 1), names);
  }
  if (!first || !last) return false;
  for (std::size_t at = *first; at != *last; at = (at + 1) % names.size()) part.set(at);
  part.set(*last);
  return true;
}

DayFilter::Part read_part(Value list, const std::vector<std::string>& names,
                          std::string_view sort) {
  DayFilter::Part part;
  for (const Value item : list.items()) {
    const std::optional<std::string> text = item.text();
    // Word processors and spreadsheets turn a hyphen into an en dash.
    if (text && !add_range(*text, names, part) &&
        !add_range(absl::StrReplaceAll(*text, {{"\u2013", "-"}}), names, part)) {
      item.error(fmt::format("{} is not a {} of this world, nor a range such as {}-{}",
                             quote(*text), sort, names.front(), names.back()));
    }
  }
  return part;
}

bool is_new(Value written, const std::string& name, std::vector<std::string>& earlier) {
  if (std::ranges::any_of(earlier, [&](const std::string& it) { return same_name(it, name); })) {
    written.error(quote(name) + " is listed twice");
    return false;
  }
  earlier.push_back(name);
  return true;
}

template <class T>
void replace_if_sound(Value written, std::vector<T> read, std::vector<T>& kept) {
  if (!read.empty() && read.size() <= max_date_parts)
    kept = std::move(read);
  else if (written)
    written.error(fmt::format("{} must have 1 to {} names, not {}", quote(written.node().key),
                              max_date_parts, read.size()));
}

}  // namespace

Dates read_dates(Fields& calendar) {
  Dates dates;
  const Value week = calendar.optional("weekdays");
  std::vector<std::string> weekdays;
  for (const Value day : week.items())
    if (const std::optional<std::string> name = day.name()) is_new(day, *name, weekdays);
  replace_if_sound(week, std::move(weekdays), dates.weekdays);

  const Value year = calendar.optional("months");
  std::vector<std::string> names;
  std::vector<Month> months;
  for (const Value month : year.entries()) {
    const auto days = month.integer_or(1, max_date_parts, 1);
    if (is_new(month, month.node().key, names)) months.push_back({month.node().key, days});
  }
  replace_if_sound(year, std::move(months), dates.months);
  return dates;
}

DayFilter read_days(const Dates& dates, Fields& fields) {
  std::vector<std::string> months;
  std::vector<std::string> numbers;
  for (const Month& month : dates.months) {
    months.push_back(month.name);
    while (std::ssize(numbers) < month.days) numbers.push_back(std::to_string(numbers.size() + 1));
  }
  return {read_part(fields.optional("days"), dates.weekdays, "weekday"),
          read_part(fields.optional("dates"), numbers, "date"),
          read_part(fields.optional("months"), months, "month")};
}

std::optional<std::int64_t> first_day_of(const Dates& dates, const DayFilter& days) {
  const std::int64_t until_dates_repeat = dates.days_in_a_year() * std::ssize(dates.weekdays);
  for (std::int64_t day = 0; day < until_dates_repeat; ++day)
    if (days.passes(dates, day)) return day;
  return std::nullopt;
}

std::int64_t read_day(const Dates& dates, Value written) {
  constexpr std::int64_t last_day = 100'000;
  const std::optional<std::string> text = written.text();
  if (!text) return 0;
  if (const auto weekday = position_of(*text, dates.weekdays))
    return static_cast<std::int64_t>(*weekday);
  if (parse_number(*text)) return written.integer(1, last_day).value_or(1) - 1;
  written.error(unknown_name("weekday", *text, dates.weekdays));
  return 0;
}

}  // namespace yonder::formats
