// Where a person should be is a function of their record, the calendar and what the sector knows,
// so it can be asked about any time, and in any order.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/state/errand.h"
#include "sim/state/outlook.h"
#include "sim/state/records.h"

namespace yonder::society {

// For the outlook's person and time: by a retreat, a lock, a summons to a post, the entry that
// ranks highest, their task or their pool's round of haunts, in that order, or else at home. Every
// time within it gives the same errand, until their record changes.
Errand errand_at(const Outlook& outlook);
// In a sector that has heard nothing yet.
Errand errand_at(const Moment& now, const PersonRecord& person, GameTime time);

enum class Verdict : std::uint8_t {
  won,
  outranked,
  other_hours,
  other_days,
  other_shift,
  condition_false,
  overridden,  // it ranks highest, and a retreat, a lock or a summons comes first
};

// A row at its latest beginning.
struct WeighedRow {
  const ScheduleEntry* entry = nullptr;
  RoleRef role;  // none for the person's own
  GameTime begins;
  GameTime judged_at;  // the same, without the person's lateness
  Verdict verdict = Verdict::won;
};

// What `errand_at` makes of each of the person's rows: first those whose hours cover the time, from
// the highest rank down.
std::vector<WeighedRow> weigh_rows(const Outlook& outlook);

// By how much their whole day runs behind the rows.
GameSpan lateness_of(const Moment& now, RecordId person);

// None in a world that defines none.
Ref<TemperamentDef> temperament_of(const Moment& now, RecordId person);

// Those of the type that the activity wants, if the place has any, and otherwise the plain ones.
SpotRange spots_for(const World& world, PlaceRef place, ActivityRef activity);

// Visits the person's own schedule, with no appointment, and then that of each role.
void for_each_schedule(const World& world, const PersonRecord& person, auto&& visit) {
  const Schedules& schedules = world.schedules;
  if (const auto own = schedules.by_person.find(person.id); own != schedules.by_person.end())
    visit(own->second, nullptr);
  for (const Appointment& appointment : person.appointments)
    visit(schedules.by_role[appointment.role.index], &appointment);
}

}  // namespace yonder::society
