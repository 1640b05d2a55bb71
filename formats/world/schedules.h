// The calendar, activities, schedules, and the conditions that need no body.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/tiled/map_source.h"
#include "formats/world/loading.h"
#include "formats/world/walks.h"
#include "sim/society/conditions.h"

namespace yonder::formats {

constexpr double max_activity_weight = 1e6;

// From world.yaml, before the maps.
Dates read_dates(Fields& calendar);
ScheduleRules read_schedule_rules(Loading& loading, Value section);

// Of a place that has just been added. `tiles` are those of it that people may stand on.
void add_spots(Loading& loading, const MapSource& map, const std::vector<std::int32_t>& islands,
               PlaceRef place, std::vector<Tile> tiles);
// Fills in each place's map and `spots_before`, once all have their spots.
void index_spots(World& world);
void warn_of_stray_spots(Loading& loading, const MapSource& source, MapRef map);

void load_activities(Loading& loading);
// These two come after the roles and the people.
void load_temperaments(Loading& loading);
void load_schedules(Loading& loading, Walks& walks);

// The keys `days`, `dates` and `months`.
DayFilter read_days(const Dates& dates, Fields& fields);
// Counted from zero. Nothing when the filter passes no day at all.
std::optional<std::int64_t> first_day_of(const Dates& dates, const DayFilter& days);
// A weekday of the first week, or the number of a day from 1. It is returned counted from zero.
std::int64_t read_day(const Dates& dates, Value written);
// Null when it is absent or wrong.
std::shared_ptr<const Condition> read_condition(Loading& loading, Value written,
                                                society::Subject subject);

void warn_unless_it_walks(const World& world, const KindDef& kind, Value where);

// Someone whom content names. None when the name is absent or wrong.
RecordId find_person(Loading& loading, Value name);

// Where an entry was written, for the checks that come after.
struct ScheduleRow {
  RoleRef role;
  RecordId person;  // if there is no role
  std::size_t index = 0;
  Value written;
};
using RowOrigins = std::map<const ScheduleEntry*, Value>;
void warn_of_idle_rows(const World& world, const std::vector<ScheduleRow>& rows,
                       const RowOrigins& origins, const std::vector<PersonRecord>& people);
void check_schedules(Loading& loading, Walks& walks, const std::vector<ScheduleRow>& rows);

}  // namespace yonder::formats
