// The weeks, months and years that a world lays over its days. Day 0 is the first weekday, and the
// first of the first month of year 1. Every year is as long as the next.
#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/core/time.h"

namespace yonder {

// Of weekdays in a week, of months in a year, and of days in a month.
constexpr std::size_t max_date_parts = 128;

struct Month {
  std::string name;
  std::int32_t days = 0;
};

// All but the year count from zero.
struct Date {
  std::int64_t year = 1;
  std::int32_t month = 0;
  std::int32_t day = 0;
  std::int32_t weekday = 0;
};

struct Dates {
  Dates();  // a seven-day week from Monday, and the common year

  std::vector<std::string> weekdays;
  std::vector<Month> months;

  std::int64_t days_in_a_year() const;
  Date date_of(std::int64_t day) const;
  // Such as "Friday 5 March, year 2".
  std::string spell(std::int64_t day) const;
};

// Picks days. A part in which nothing is set passes them all.
struct DayFilter {
  using Part = std::bitset<max_date_parts>;
  Part weekdays;
  Part dates;
  Part months;

  bool operator==(const DayFilter&) const = default;
  bool passes(const Dates& calendar, std::int64_t day) const;
};

constexpr std::int64_t day_of(GameTime time) {
  return (time.ms - since_midnight(time).ms) / game_day.ms;
}

// The first moment from `earliest` on with that time of day, on one of those days, or else never.
GameTime next_occasion(const Dates& dates, const DayFilter& days, GameSpan at, GameTime earliest);

}  // namespace yonder
