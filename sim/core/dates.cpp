#include "sim/core/dates.h"

#include <fmt/core.h>

namespace yonder {
namespace {

// Never negative, since a schedule looks back past the first day.
std::int64_t place_in_cycle(std::int64_t day, std::int64_t length) {
  return (day % length + length) % length;
}

}  // namespace

Dates::Dates()
    : weekdays{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"},
      months{{"January", 31},   {"February", 28}, {"March", 31},    {"April", 30},
             {"May", 31},       {"June", 30},     {"July", 31},     {"August", 31},
             {"September", 30}, {"October", 31},  {"November", 30}, {"December", 31}} {}

std::int64_t Dates::days_in_a_year() const {
  std::int64_t days = 0;
  for (const Month& month : months) days += month.days;
  return days;
}

Date Dates::date_of(std::int64_t day) const {
  const std::int64_t year_days = days_in_a_year();
  const std::int64_t of_year = place_in_cycle(day, year_days);
  Date date{.year = (day - of_year) / year_days + 1,
            .day = static_cast<std::int32_t>(of_year),
            .weekday = static_cast<std::int32_t>(place_in_cycle(day, std::ssize(weekdays)))};
  while (date.day >= months[date.month].days) date.day -= months[date.month++].days;
  return date;
}

std::string Dates::spell(std::int64_t day) const {
  const Date date = date_of(day);
  return fmt::format("{} {} {}, year {}", weekdays[date.weekday], date.day + 1,
                     months[date.month].name, date.year);
}

bool DayFilter::passes(const Dates& calendar, std::int64_t day) const {
  if (weekdays.any() && !weekdays[place_in_cycle(day, std::ssize(calendar.weekdays))]) return false;
  if (dates.none() && months.none()) return true;
  const Date date = calendar.date_of(day);
  return (dates.none() || dates[date.day]) && (months.none() || months[date.month]);
}

GameTime next_occasion(const Dates& dates, const DayFilter& days, GameSpan at, GameTime earliest) {
  const std::int64_t first = day_of(earliest) + (since_midnight(earliest) > at ? 1 : 0);
  const std::int64_t until_dates_repeat = dates.days_in_a_year() * std::ssize(dates.weekdays);
  for (std::int64_t day = first; day < first + until_dates_repeat; ++day)
    if (days.passes(dates, day)) return GameTime{} + day * game_day + at;
  return never;
}

}  // namespace yonder
