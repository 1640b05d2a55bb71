#pragma once

#include "sim/state/schedule_definitions.h"

namespace yonder {

// One stretch of a person's day. It derives from the record and the calendar, and is never stored.
struct Errand {
  GameTime start;
  GameTime end = never;
  PlaceRef place;
  ActivityRef activity;  // may be none
  RoleRef role;          // the one being played; none unless a role's entry is the cause
  const ScheduleEntry* entry = nullptr;  // null for a lock, a wanderer's round, or staying home
  SpotRange suitable;                    // the place's spots for the activity
  SpotNumber favourite = 0;              // the one of those that they take if it is free
  Location spot;                         // where that is
};

}  // namespace yonder
