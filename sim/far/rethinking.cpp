#include "sim/far/rethinking.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "sim/far/barriers.h"
#include "sim/far/travel.h"
#include "sim/society/conditions.h"
#include "sim/society/schedule.h"

namespace yonder::far {
namespace {

void rethink_all(SectorState& state, const std::function<bool(const Condition&)>& is_affected) {
  const Schedules& schedules = state.now.world.schedules;
  std::vector<const Schedule*> affected;
  const auto consider = [&](const Schedule& schedule) {
    if (std::ranges::any_of(schedule, [&](const ScheduleEntry& entry) {
          return entry.when && is_affected(*entry.when);
        }))
      affected.push_back(&schedule);
  };
  for (const Schedule& schedule : schedules.by_role) consider(schedule);
  for (const auto& [person, schedule] : schedules.by_person) consider(schedule);
  if (affected.empty()) return;
  std::ranges::sort(affected);

  for (const PersonRecord& person : state.records.all<PersonRecord>()) {
    bool reads_it = false;
    society::for_each_schedule(state.now.world, person, [&](const Schedule& schedule, const auto&) {
      reads_it = reads_it || std::ranges::binary_search(affected, &schedule);
    });
    if (Itinerary* itinerary = reads_it ? state.itineraries.find(person.id) : nullptr)
      rethink(state, *itinerary);
  }
}

}  // namespace

// A body asks about its errand at every turn.
void rethink(SectorState& state, Itinerary& itinerary) {
  if (itinerary.mode == Itinerary::Mode::near) note_location(state, itinerary.id);
  if (itinerary.mode != Itinerary::Mode::far) return;
  itinerary.stale = true;
  state.itineraries.set_turn(itinerary, state.now.time);
}

void notice_flags(SectorState& state) {
  if (state.itineraries.flags == state.flags) return;
  const std::vector<float> before = std::exchange(state.itineraries.flags, state.flags);
  work_barriers(state);
  const auto has_changed = [&](std::uint32_t slot) { return before.at(slot) != state.flags[slot]; };
  rethink_all(state,
              [&](const Condition& it) { return std::ranges::any_of(it.flags, has_changed); });
}

void notice_news(SectorState& state) {
  rethink_all(state, [](const Condition& condition) { return condition.reads_news; });
}

}  // namespace yonder::far
