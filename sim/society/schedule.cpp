#include "sim/society/schedule.h"

#include <algorithm>

#include "sim/core/hash.h"

namespace yonder::society {
namespace {

Errand by_schedule(const std::vector<ScheduleEntry>& schedule, GameTime time) {
  const GameTime midnight = time - since_midnight(time);
  const auto next =
      std::ranges::upper_bound(schedule, since_midnight(time), {}, &ScheduleEntry::from);
  const bool from_yesterday = next == schedule.begin();
  const ScheduleEntry& entry = from_yesterday ? schedule.back() : *(next - 1);
  return {.start = (from_yesterday ? midnight - game_day : midnight) + entry.from,
          .end = next == schedule.end() ? midnight + game_day + schedule.front().from
                                        : midnight + next->from,
          .place = entry.place,
          .activity = entry.activity};
}

Errand by_roaming(const PoolDef& pool, std::uint64_t whim, GameTime time) {
  // Each wanderer's stays begin at times of their own, so that they do not all set out together.
  const GameSpan lead{pool.stay.ms + static_cast<std::int64_t>(whim % pool.stay.ms)};
  const std::int64_t stay = (time + lead).ms / pool.stay.ms;
  const GameTime start = GameTime{} + stay * pool.stay - lead;
  return {.start = start,
          .end = start + pool.stay,
          .place = pool.haunts[hash_of(whim, stay) % pool.haunts.size()],
          .activity = pool.activity};
}

Errand without_spot(const Moment& now, const PersonRecord& person, GameTime time) {
  for (const Appointment& appointment : person.appointments) {
    const std::vector<ScheduleEntry>& schedule = now.world.roles[appointment.role].schedule;
    if (!schedule.empty()) return by_schedule(schedule, time);
  }
  if (person.pool)
    return by_roaming(now.world.pools[person.pool], hash_of(now.seed, person.id.value), time);
  return {.place = person.home};
}

}  // namespace

Errand errand_at(const Moment& now, const PersonRecord& person, GameTime time) {
  Errand errand = without_spot(now, person, time);
  const PlaceDef& place = now.world.atlas.places[errand.place];
  errand.spot = {place.map, place.spots[person.id.value % place.spots.size()]};
  return errand;
}

}  // namespace yonder::society
