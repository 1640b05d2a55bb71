#include "sim/inspect/overview.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <utility>

#include "sim/core/hash.h"
#include "sim/far/fights.h"
#include "sim/far/patrols.h"
#include "sim/far/presence.h"
#include "sim/far/spawns.h"
#include "sim/far/strife/strife.h"
#include "sim/far/travel.h"
#include "sim/inspect/entities.h"
#include "sim/items/gear.h"
#include "sim/movement/movement.h"
#include "sim/state/standing.h"

namespace yonder::inspect {
namespace {

// A far walker's velocity is taken over this long.
constexpr double stride_seconds = 0.1;

std::uint32_t guise_of(KindRef kind, const PersonRecord* person) {
  std::uint64_t hash = kind.index;
  if (person) {
    for (const Appointment& appointment : person->appointments)
      if (appointment.arrived) hash = hash_of(hash, appointment.role.index);
  }
  return static_cast<std::uint32_t>(hash);
}

void set_off(Marker& marker, Vec3 way, double seconds) {
  if (glm::dot(way, way) < 1e-8F) return;
  marker.m_per_s = way / static_cast<float>(seconds);
  marker.facing = glm::normalize(way);
  marker.state = BodyState::moving;
}

class Surveyor {
 public:
  Surveyor(const SectorState& state, MapRef map, const Box& within, GameTime time,
           OverviewLimits limits)
      : state_(state),
        world_(state.now.world),
        map_(map),
        within_(within),
        time_(time),
        limits_(limits),
        stride_(std::max(world_.calendar.span_of(stride_seconds), GameSpan{1})),
        bare_health_(world_.kinds.size()) {}

  Overview survey() && {
    for (const Body& body : state_.bodies) add_body(body);
    add_far_fights();
    const Box bounds = world_.atlas.maps[map_].terrain->bounds();
    const CellKey low = cell_at(world_.atlas, {map_, bounds.nearest_to(within_.min)});
    const CellKey high = cell_at(world_.atlas, {map_, bounds.nearest_to(within_.max)});
    const std::int64_t cells = std::int64_t{high.x - low.x + 1} * (high.z - low.z + 1);
    if (cells <
        std::ssize(state_.itineraries.all()) + std::ssize(state_.records.all<MonsterRecord>()))
      add_by_cells(low, high);
    else
      add_by_records();
    for (const ContainerRecord& container : state_.records.all<ContainerRecord>()) {
      if (!step()) break;
      add_container(container);
    }
    return std::move(overview_);
  }

 private:
  bool step() {
    overview_.truncated |= overview_.steps >= limits_.steps;
    if (!overview_.truncated) ++overview_.steps;
    return !overview_.truncated;
  }

  bool shows(Location location) {
    if (location.map != map_ || !within_.covers(location.position)) return false;
    overview_.truncated |= overview_.markers.size() >= limits_.markers;
    return overview_.markers.size() < limits_.markers;
  }

  void add_body(const Body& body) {
    if (!shows(body.location)) return;
    const bool moves = body.state == BodyState::moving || body.state == BodyState::evading;
    const float tempo = static_cast<float>(state_.now.tempo.percent) / 100;
    const float m_per_s = moves ? body.motion.m_per_s * movement::speed_of(body) * tempo : 0;
    overview_.markers.push_back(
        {.id = body.id,
         .guise = guise_of(body.kind, state_.records.find<PersonRecord>(body.id)),
         .position = body.location.position,
         .m_per_s = body.facing * m_per_s,
         .facing = body.facing,
         .health = body.health_fraction(),
         .state = body.state,
         .near = true,
         .in_combat = body.in_combat,
         .hidden = body.has(Trait::stealthed),
         .wanted = is_wanted(body)});
  }

  void add_far_fights() {
    if (!state_.strife) return;
    for (const auto& [number, fight] : state_.strife->fights) {
      for (const Body& fighter : fight.skirmish.bodies) {
        if (!step()) return;
        if (state_.strife->fight_of(fighter.id) != &fight) continue;
        const Location here = far::location_of(state_, fighter.id, time_);
        if (!shows(here)) continue;
        Marker marker{
            .id = fighter.id,
            .guise = guise_of(fighter.kind, state_.records.find<PersonRecord>(fighter.id)),
            .position = here.position,
            .health = far::health_of(state_, fighter.id, time_).points / fighter.full_health(),
            .in_combat = true};
        stride_to(marker, far::location_of(state_, fighter.id, time_ + stride_).position);
        overview_.markers.push_back(marker);
      }
    }
  }

  void add_by_records() {
    for (const Itinerary& itinerary : state_.itineraries.all()) {
      if (!step()) return;
      if (itinerary.id && itinerary.leg) add_person(itinerary);
    }
    for (const MonsterRecord& monster : state_.records.all<MonsterRecord>()) {
      if (!step()) return;
      if (!state_.bodies.find(monster.id)) add_monster(monster);
    }
  }

  // A leg or a patrol's round may touch many cells.
  void add_by_cells(CellKey low, CellKey high) {
    absl::flat_hash_set<std::uint32_t> legs;
    absl::flat_hash_set<RecordId> monsters;
    for (CellKey cell = low; cell.z <= high.z; ++cell.z) {
      for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
        if (!step()) return;
        add_legs_through(cell, legs);
        for (const RecordId id : state_.residents.in(cell)) {
          if (!step()) return;
          if (monsters.insert(id).second) add_monster(state_.records.get<MonsterRecord>(id));
        }
      }
    }
  }

  void add_legs_through(CellKey cell, absl::flat_hash_set<std::uint32_t>& added) {
    for (const Legs::Passage& passage : state_.itineraries.legs.through(cell)) {
      if (!step()) return;
      const SharedLeg& leg = state_.itineraries.legs[passage.leg];
      const bool is_deserted = !passage.ends_here && leg.busy_until <= time_;
      if (!is_deserted && leg.newest != nobody && added.insert(passage.leg.index).second)
        add_walkers(leg);
    }
  }

  void add_walkers(const SharedLeg& leg) {
    const std::span<const Itinerary> all = state_.itineraries.all();
    for (std::uint32_t slot = leg.newest; slot != nobody && step(); slot = all[slot].next)
      add_person(all[slot]);
  }

  void add_person(const Itinerary& itinerary) {
    const Location here = far::location_on(state_, itinerary, time_);
    if (far::fights_far(state_, itinerary.id) || !shows(here)) return;
    const auto& person = state_.records.get<PersonRecord>(itinerary.id);
    Marker marker{.id = person.id,
                  .guise = guise_of(person.kind, &person),
                  .position = here.position,
                  .health = health_of(person.id, person.kind, person.health, &person.belongings),
                  .wanted = person.wanted_until > time_};
    if (time_ < itinerary.arrives)
      stride_to(marker, far::location_on(state_, itinerary, time_ + stride_).position);
    overview_.markers.push_back(marker);
  }

  void add_monster(const MonsterRecord& monster) {
    if (!monster.health.alive() || !is_in_world(world_, monster) ||
        far::fights_far(state_, monster.id))
      return;
    const Location here = far::location_of(world_, monster, time_);
    if (!shows(here)) return;
    const KindRef kind = far::kind_of(state_.now, monster);
    Marker marker{.id = monster.id,
                  .guise = guise_of(kind, nullptr),
                  .position = here.position,
                  .health = health_of(monster.id, kind, monster.health, nullptr),
                  .wanted = monster.wanted_until > time_};
    if (far::is_on_patrol(world_, monster)) glide(marker, monster);
    overview_.markers.push_back(marker);
  }

  // The far model has it leap from station to station.
  void glide(Marker& marker, const MonsterRecord& member) const {
    const far::Station last = far::last_station(world_, member, time_);
    const far::Station next = far::next_station(world_, member, time_);
    const Calendar& calendar = world_.calendar;
    set_off(marker, next.point - last.point, calendar.real_seconds_in(next.due - last.due));
    marker.position +=
        marker.m_per_s * static_cast<float>(calendar.real_seconds_in(time_ - last.due));
  }

  void add_container(const ContainerRecord& container) {
    if (!is_in_world(world_, container) || !shows(container.location)) return;
    overview_.markers.push_back(
        {.id = container.id,
         .position = container.location.position,
         .near = state_.near_cells.contains(cell_at(world_.atlas, container.location))});
  }

  void stride_to(Marker& marker, Vec3 ahead) const {
    set_off(marker, ahead - marker.position, world_.calendar.real_seconds_in(stride_));
  }

  // Most are whole and wear nothing, and need no stats worked out.
  float health_of(RecordId id, KindRef kind, Health stored, const Belongings* belongings) {
    float& full = bare_health_[kind.index];
    if (full == 0) full = stats_of(world_, kind, world_.kinds[kind].prowess.level)[stat::health];
    const bool bare = !belongings || belongings->worn.empty();
    if (bare && stored.points >= full) return 1;
    const float points = far::health_of(state_, id, time_).points;
    if (bare) return points / full;
    return points / stats_of(world_, kind, world_.kinds[kind].prowess.level,
                             items::gear_of(world_, *belongings))[stat::health];
  }

  const SectorState& state_;
  const World& world_;
  MapRef map_;
  Box within_;
  GameTime time_;
  OverviewLimits limits_;
  GameSpan stride_;
  std::vector<float> bare_health_;  // by kind; zero until it is needed
  Overview overview_;
};

}  // namespace

Overview overview_of(const SectorState& state, MapRef map, const Box& within, GameTime time,
                     OverviewLimits limits) {
  return Surveyor(state, map, within, time, limits).survey();
}

}  // namespace yonder::inspect
