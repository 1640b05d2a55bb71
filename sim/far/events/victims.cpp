#include "sim/far/events/victims.h"

#include <algorithm>

#include "sim/far/errands.h"
#include "sim/far/presence.h"
#include "sim/society/conditions.h"
#include "sim/society/roles.h"

namespace yonder::far {

bool suits(const SectorState& state, const Condition* condition, const PersonRecord* person) {
  return !condition || society::holds(*condition, outlook_of(state, person, state.now.time));
}

std::vector<RecordId> mortals_among(const SectorState& state, const Condition* whom) {
  std::vector<RecordId> people;
  for (const PersonRecord& person : state.records.all<PersonRecord>()) {
    if (person.health.alive() && !society::is_protected(state.now.world, person) &&
        suits(state, whom, &person))
      people.push_back(person.id);
  }
  return people;
}

std::vector<RecordId> exposed_to(const SectorState& state, const EventDef& event) {
  std::vector<RecordId> people = mortals_among(state, event.strikes.whom.get());
  if (event.places.empty()) return people;
  std::erase_if(people, [&](RecordId id) {
    const Location here = location_of(state, id, state.now.time);
    return std::ranges::none_of(event.places, [&](PlaceRef ref) {
      const PlaceDef& place = state.now.world.atlas.places[ref];
      return place.map == here.map && place.covers(here.position);
    });
  });
  return people;
}

std::vector<RecordId> draw(std::vector<RecordId> people, std::int32_t count, std::uint64_t lot) {
  const auto drawn = people.begin() + std::min<std::ptrdiff_t>(count, std::ssize(people));
  std::ranges::partial_sort(people, drawn, {},
                            [lot](RecordId id) { return hash_of(lot, id.value); });
  people.erase(drawn, people.end());
  return people;
}

}  // namespace yonder::far
