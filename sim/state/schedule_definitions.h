// Who is to be where, when, and doing what.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/core/cache.h"
#include "sim/core/dates.h"
#include "sim/space/atlas.h"
#include "sim/state/refs.h"

namespace yonder {

struct Condition;
struct Tasks;

// Such as a bed, a seat or an anvil.
struct SpotType {
  std::string name;
};

// What a person is seen to be doing.
struct ActivityDef {
  std::string name;
  Ref<SpotType> spot;  // none when anywhere will do
};

using SpotNumber = std::uint16_t;

struct SpotRange {
  SpotNumber first = 0;
  SpotNumber count = 0;
};

// Everywhere that somebody can be put in one place. All are joined to the first. This one
// cache line is all that a far person's turn reads about a place.
struct alignas(cache_line_bytes) PlaceSpots {
  std::vector<Vec3> points;
  std::vector<std::pair<Ref<SpotType>, SpotRange>> typed;  // drawn
  SpotRange plain;                                         // generated; at least one
  SpotRange fringe;                                        // nearby, for when all else is taken
  MapRef map;
  std::uint32_t spots_before = 0;  // in the earlier places of its sector

  Location at(SpotNumber spot) const { return {map, points[spot]}; }
};

struct TemperamentDef {
  std::string name;
  float share = 1;           // of those who are given none by name
  std::vector<float> likes;  // by activity: what its weight is multiplied by
};

struct WeightedActivity {
  ActivityRef activity;
  float weight = 1;
};

struct ScheduleEntry {
  enum class Where : std::uint8_t { place, home, workplace, task };
  enum class Shift : std::uint8_t { any, on, off };

  GameSpan from;    // since midnight
  GameSpan length;  // above zero, and a day at most
  std::int32_t priority = 0;
  Shift shift = Shift::any;
  Where where = Where::place;
  bool ignores_combat = false;
  PlaceRef place;                         // for Where::place
  std::shared_ptr<const Condition> when;  // may be null
  DayFilter days;                         // on which it may begin
  GameSpan stay;                          // at each spot of a loose entry; zero for a strict one
  std::vector<WeightedActivity> activities;
  std::string file;  // where it is written
  std::int32_t line = 0;
};

using Schedule = std::vector<ScheduleEntry>;

struct ScheduleRules {
  GameSpan stagger;                             // the most by which someone's day runs late
  Tick patience_ticks = 10 * ticks_per_second;  // before a walker who gets nowhere plans again
  float off_road_cost = 2;                      // of a metre, against one on a road
  std::int32_t spots = 32;                      // generated for each place, at most
};

struct Schedules {
  ScheduleRules rules;
  std::vector<Schedule> by_role;
  std::map<RecordId, Schedule> by_person;
  Catalog<SpotType> spot_types;
  std::vector<PlaceSpots> spots;  // by place
  Catalog<TemperamentDef> temperaments;
  std::map<RecordId, Ref<TemperamentDef>> given_temperaments;
  std::shared_ptr<const Tasks> tasks;  // null in a world where no role has tasks or retreats
};

}  // namespace yonder
