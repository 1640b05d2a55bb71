#include "sim/inspect/search.h"

#include <algorithm>
#include <utility>

#include "sim/core/text.h"
#include "sim/far/spawns.h"

namespace yonder::inspect {
namespace {

class Search {
 public:
  Search(const SectorState& state, const EntityFilter& filter, GameTime time)
      : state_(state), filter_(filter), time_(time) {}

  bool wants(RecordType type) const {
    return (filter_.type == RecordType::none || filter_.type == type) &&
           (!filter_.role || type == RecordType::person);
  }

  // What the record itself says comes first, since the rest takes look-ups.
  void consider(RecordId id, std::string_view name, KindRef kind) {
    if ((filter_.kind && kind != filter_.kind) || !has_part(name, filter_.name)) return;
    if (filter_.form && form_of(state_, id) != *filter_.form) return;
    if ((filter_.map || filter_.place) && !is_within(whereabouts(state_, id, time_))) return;
    matches.push_back(id);
  }

  void consider_people() {
    for (const PersonRecord& person : state_.records.all<PersonRecord>())
      if (!filter_.role ||
          std::ranges::count(person.appointments, filter_.role, &Appointment::role) > 0)
        consider(person.id, person.name, person.kind);
  }

  std::vector<RecordId> matches;

 private:
  bool is_within(Location location) const {
    if (filter_.map && location.map != filter_.map) return false;
    if (!filter_.place) return true;
    const PlaceDef& place = state_.now.world.atlas.places[filter_.place];
    return place.map == location.map && place.covers(location.position);
  }

  const SectorState& state_;
  const EntityFilter& filter_;
  GameTime time_;
};

std::vector<RecordId> all_matches(const SectorState& state, const EntityFilter& filter,
                                  GameTime time) {
  const World& world = state.now.world;
  Search search(state, filter, time);
  if (search.wants(RecordType::player)) {
    for (const PlayerRecord& player : state.records.all<PlayerRecord>())
      if (!player.deleted) search.consider(player.id, player.name, player.kind);
  }
  if (search.wants(RecordType::person)) search.consider_people();
  if (search.wants(RecordType::monster)) {
    for (const MonsterRecord& monster : state.records.all<MonsterRecord>()) {
      const KindRef kind = far::kind_of(state.now, monster);
      if (is_in_world(world, monster)) search.consider(monster.id, world.kinds[kind].name, kind);
    }
  }
  if (search.wants(RecordType::minion)) {
    for (const Body& body : state.bodies)
      if (body.is_minion()) search.consider(body.id, world.kinds[body.kind].name, body.kind);
  }
  if (search.wants(RecordType::container)) {
    for (const ContainerRecord& container : state.records.all<ContainerRecord>())
      if (is_in_world(world, container)) search.consider(container.id, container.name, {});
  }
  return std::move(search.matches);
}

}  // namespace

bool has_part(std::string_view text, std::string_view part) {
  return part.empty() || !std::ranges::search(text, part, {}, lower_case, lower_case).empty();
}

Found find_entities(const SectorState& state, const EntityFilter& filter, GameTime time,
                    RecordId after, std::size_t most) {
  std::vector<RecordId> matches = all_matches(state, filter, time);
  Found found{std::ssize(matches)};
  std::erase_if(matches, [&](RecordId id) { return id <= after; });
  found.has_more = matches.size() > most;
  found.page.resize(std::min(matches.size(), most));
  std::ranges::partial_sort_copy(matches, found.page);
  return found;
}

}  // namespace yonder::inspect
