// Rows of schedules that can never do what they say.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/world/schedules.h"
#include "sim/society/roles.h"
#include "sim/society/schedule.h"

namespace yonder::formats {
namespace {

using Shift = ScheduleEntry::Shift;

// Of those who start with a schedule.
struct Keepers {
  std::vector<const Schedule*> shared;  // that all of them have, this one included
  const PersonRecord* with_work = nullptr;
  const PersonRecord* without_work = nullptr;
};

std::map<const Schedule*, Keepers> keepers_of(const World& world,
                                              const std::vector<PersonRecord>& people) {
  std::map<const Schedule*, Keepers> all;
  for (const PersonRecord& person : people) {
    std::vector<const Schedule*> theirs;
    society::for_each_schedule(world, person, [&](const Schedule& schedule, const Appointment*) {
      theirs.push_back(&schedule);
    });
    society::for_each_schedule(
        world, person, [&](const Schedule& schedule, const Appointment* held) {
          Keepers& keepers = all.try_emplace(&schedule, Keepers{theirs}).first->second;
          std::erase_if(keepers.shared,
                        [&](const Schedule* it) { return std::ranges::count(theirs, it) == 0; });
          const bool works = static_cast<bool>(
              society::workplace_of(world, person, held ? held->role : RoleRef{}));
          const PersonRecord*& example = works ? keepers.with_work : keepers.without_work;
          if (!example) example = &person;
        });
  }
  return all;
}

bool includes(const DayFilter::Part& outer, const DayFilter::Part& inner) {
  return outer.none() || (inner.any() && (inner & ~outer).none());
}

// Whether the rival is sure to begin that many days after each beginning of the entry.
bool goes_with(const Dates& dates, const ScheduleEntry& entry, const ScheduleEntry& rival,
               std::int64_t days) {
  const bool same_condition = entry.when && rival.when && days == 0 && entry.from == rival.from &&
                              entry.when->expression == rival.when->expression;
  if (rival.when && !same_condition) return false;
  if (rival.shift != Shift::any && (days != 0 || rival.shift != entry.shift)) return false;
  const DayFilter own = days == 0 ? entry.days : DayFilter{};
  if (!includes(rival.days.dates, own.dates) || !includes(rival.days.months, own.months))
    return false;
  const std::int64_t week = std::ssize(dates.weekdays);
  DayFilter::Part weekdays;
  for (std::int64_t day = 0; day < week; ++day)
    weekdays[(day + days + week) % week] = entry.days.weekdays.none() || entry.days.weekdays[day];
  return includes(rival.days.weekdays, weekdays);
}

struct Cover {
  GameTime from;  // if the hidden row begins on the first day
  const ScheduleEntry* by = nullptr;
};

// The first of the rows that between them always outrank it, or null.
const ScheduleEntry* hider_of(const Dates& dates, const ScheduleEntry& entry,
                              const std::vector<const Schedule*>& schedules) {
  const GameTime begins = GameTime{} + entry.from;
  const GameTime ends = begins + entry.length;
  std::vector<Cover> covers;
  for (const Schedule* schedule : schedules) {
    for (const ScheduleEntry& rival : *schedule) {
      for (const std::int64_t days : {-1, 0, 1}) {
        const GameTime from = GameTime{} + rival.from + days * game_day;
        const bool overlaps = from < ends && from + rival.length > begins;
        if (overlaps && std::pair(rival.priority, from) > std::pair(entry.priority, begins) &&
            goes_with(dates, entry, rival, days))
          covers.push_back({from, &rival});
      }
    }
  }
  std::ranges::sort(covers, {}, &Cover::from);
  GameTime hidden_until = begins;
  for (const auto& [from, by] : covers)
    if (from <= hidden_until) hidden_until = std::max(hidden_until, from + by->length);
  return hidden_until >= ends ? covers.front().by : nullptr;
}

void warn_of_missing_days(const Dates& dates, const DayFilter& days, Value written) {
  std::size_t longest = 0;
  for (std::size_t month = 0; month < dates.months.size(); ++month)
    if (days.months.none() || days.months[month])
      longest = std::max<std::size_t>(longest, dates.months[month].days);
  if ((days.dates >> longest).any())
    written.warning(fmt::format(
        "'dates' goes past the end of these 'months', which have {} days at most", longest));
  else if (!first_day_of(dates, days))
    written.warning("no day of the calendar has these 'days', 'dates' and 'months'");
}

void warn_of_no_workplace(const ScheduleEntry& entry, const Keepers& keepers, Value written) {
  // A condition may be there to leave such people out.
  if (entry.where == ScheduleEntry::Where::workplace && keepers.without_work &&
      !(entry.when && keepers.with_work))
    written.warning(quote(keepers.without_work->name) +
                    " has no 'workplace', so this row leaves them at home");
}

}  // namespace

void warn_of_idle_rows(const World& world, const std::vector<ScheduleRow>& rows,
                       const RowOrigins& origins, const std::vector<PersonRecord>& people) {
  std::map<const Schedule*, Keepers> all_keepers = keepers_of(world, people);
  for (const ScheduleRow& row : rows) {
    const Schedule& schedule = row.role ? world.schedules.by_role[row.role.index]
                                        : world.schedules.by_person.at(row.person);
    const ScheduleEntry& entry = schedule[row.index];
    const Keepers& keepers = all_keepers.try_emplace(&schedule, Keepers{{&schedule}}).first->second;
    warn_of_missing_days(world.dates, entry.days, row.written);
    warn_of_no_workplace(entry, keepers, row.written);
    if (entry.shift != Shift::any && world.roles[row.role].on_shift == 0)
      row.written.warning("the role " + quote(world.roles[row.role].name) +
                          " has no 'on_shift', so its holders are on shift every day");
    if (entry.when && !society::can_hold_at(*entry.when, entry.from))
      row.written.warning(
          "'when' never holds: it is judged as the row begins, when 'time.hour' is that of 'from'");
    if (const ScheduleEntry* hider = hider_of(world.dates, entry, keepers.shared)) {
      const Origin& origin = origins.at(hider).node().origin;
      row.written.warning(fmt::format(
          "this row is always outranked, first by that on line {} of {}; raise its 'priority'",
          origin.line, origin.file));
    }
  }
}

}  // namespace yonder::formats
