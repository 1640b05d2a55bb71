#include "sim/inspect/society/days.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "sim/far/errands.h"

namespace yonder::inspect {
namespace {

bool are_alike(const Errand& a, const Errand& b) {
  return std::tie(a.place, a.activity, a.role, a.entry, a.cause) ==
         std::tie(b.place, b.activity, b.role, b.entry, b.cause);
}

}  // namespace

Errands errands_between(const SectorState& state, const PersonRecord& person, GameTime from,
                        GameTime to) {
  std::vector<Errand> errands;
  std::int64_t cost = 0;
  for (GameTime time = from; time < to; time = errands.back().end, ++cost) {
    Errand errand = far::errand_of(state, person, time);
    errand.start = time;
    errand.end = std::min(errand.end, to);
    if (!errands.empty() && are_alike(errands.back(), errand))
      errands.back().end = errand.end;
    else
      errands.push_back(errand);
  }
  return {std::move(errands), cost};
}

RecordId scan_people(const SectorState& state, RecordId after, std::int64_t budget,
                     const std::function<std::int64_t(const PersonRecord&)>& visit) {
  // A heap, since most scans stop long before a large sector's end.
  std::vector<std::pair<RecordId, const PersonRecord*>> left;
  for (const PersonRecord& person : state.records.all<PersonRecord>())
    if (person.id > after && person.health.alive()) left.emplace_back(person.id, &person);
  std::ranges::make_heap(left, std::greater<>());
  while (!left.empty()) {
    std::ranges::pop_heap(left, std::greater<>());
    const PersonRecord& person = *left.back().second;
    left.pop_back();
    budget -= visit(person);
    if (budget <= 0 && !left.empty()) return person.id;
  }
  return {};
}

GameSpan WalkingTimes::between(PlaceRef from, PlaceRef to, KindRef walker) {
  if (from == to) return {};
  const auto [known, is_new] = metres_.try_emplace({from, to});
  if (is_new) known->second = measure_m(from, to);
  return world_.calendar.span_of(known->second / world_.kinds[walker].walk_m_per_s);
}

float WalkingTimes::measure_m(PlaceRef from, PlaceRef to) {
  const Atlas& atlas = world_.atlas;
  Location here{atlas.places[from].map, atlas.places[from].spots.front()};
  float metres = 0;
  for (std::size_t legs = 0; legs <= atlas.portals.size(); ++legs) {
    std::unique_ptr<Space>& space = spaces_[here.map];
    if (!space) space = atlas.maps[here.map].terrain->make_space();
    const std::optional<Leg> leg =
        world_.routes.next_leg(atlas, *space, here, to, atlas.places[to].spots.front());
    if (leg) metres += leg->path.length_m();
    if (!leg || !leg->portal) break;
    here = atlas.portals[leg->portal].arrival;
  }
  return metres;
}

}  // namespace yonder::inspect
