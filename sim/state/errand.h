#pragma once

#include <cstdint>

#include "sim/state/schedule_definitions.h"

namespace yonder {

// How an errand stands to a person's tasks.
enum class Duty : std::uint8_t {
  none,
  set_aside,  // they have begun on tasks, and this comes first
  task,
  retreat,
};

// What sends a person on an errand, the strongest first.
enum class Cause : std::uint8_t { retreat, lock, summons, row, task, round, home };

// One stretch of a person's day. It derives from the record and the calendar, and is never stored.
struct Errand {
  GameTime start;
  GameTime end = never;
  PlaceRef place;
  ActivityRef activity;  // may be none
  RoleRef role;          // the one being played; none unless a role's entry or task is the cause
  const ScheduleEntry* entry = nullptr;  // null for a lock, a wanderer's round, or staying home
  SpotRange suitable;                    // the place's spots for the activity
  SpotNumber favourite = 0;              // the one of those that they take if it is free
  Duty duty = Duty::none;
  Cause cause = Cause::home;

  Location favourite_spot(const Schedules& schedules) const {
    return schedules.spots[place.index].at(favourite);
  }
};

}  // namespace yonder
