#include "sim/inspect/state_hash.h"

#include <bit>
#include <type_traits>

namespace yonder::inspect {
namespace {

struct Hasher {
  std::uint64_t hash = 0;

  void add(float number) { add(std::bit_cast<std::uint32_t>(number)); }
  void add(double number) { add(std::bit_cast<std::uint64_t>(number)); }
  void add(const std::string& text) { add(hash_part(text)); }
  void add(RecordId id) { add(id.value); }
  void add(GameTime time) { add(time.ms); }
  void add(Vec3 point) { add_all(point.x, point.y, point.z); }
  void add(BodyHandle handle) { add_all(handle.slot, handle.generation); }

  void add(const Body& body) {
    add(body.jostle);
    add_all(body.id, body.location.map, body.location.position, body.facing, body.health.points,
            body.state, body.state_ends, body.motion, body.cast, body.vitals, body.engagement,
            body.contributions, body.threat, body.target, body.memory,
            graph::hash_state(body.brain), body.activity, body.routine, body.beaten,
            body.attendance, body.reservation, body.stress, body.told_news_at);
    if (body.driving.heading != Vec3{}) add(body.driving);
  }

  void add(const Squad& squad) {
    add_all(squad.members, squad.order, squad.size_at_ease, graph::hash_state(squad.brain));
  }

  // A sum, since a hash table has no order.
  void add(const InfluenceMap& map) {
    std::uint64_t sum = 0;
    for (const auto& square : map.squares) {
      Hasher one;
      one.add(square);
      sum += one.hash;
    }
    add(sum);
  }

  template <class First, class Second>
  void add(const std::pair<First, Second>& both) {
    add_all(both.first, both.second);
  }

  template <class Definition>
  void add(Ref<Definition> ref) {
    add(ref.index);
  }

  template <class... Alternatives>
  void add(const std::variant<Alternatives...>& either) {
    add(either.index());
    std::visit([this](const auto& it) { this->add(it); }, either);
  }

  template <class T>
  void add(const T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      hash = hash_of(hash, static_cast<std::uint64_t>(value));
    } else if constexpr (requires { value.size(); }) {
      add(value.size());
      for (const auto& item : value) add(item);
    } else {
      auto field = [this](const char*, const auto& member) { this->add(member); };
      T::fields(value, field);
    }
  }

  void add_all(const auto&... values) { (add(values), ...); }
};

}  // namespace

std::uint64_t state_hash(const SectorState& state) {
  const RecordBook& records = state.records;
  Hasher hasher;
  hasher.add_all(state.now.tick, state.now.time, state.random.state, state.bodies,
                 records.all<PlayerRecord>(), records.all<PersonRecord>(),
                 records.all<MonsterRecord>(), records.all<PostRecord>(), records.all<PoolRecord>(),
                 records.all<FlagsRecord>(), records.all<ContainerRecord>(),
                 records.all<PartyRecord>(), records.all<EventRecord>(), records.all<NewsRecord>(),
                 records.all<ScenarioRecord>(), state.itineraries.all(), state.blackboard,
                 state.battlefield, state.dealings);
  hasher.add_all(state.questions, state.admissions, records.all<GazetteRecord>(),
                 records.all<RoundRecord>(), records.all<InquestRecord>());
  const Teamwork& teamwork = state.teamwork;
  hasher.add_all(teamwork.influence, teamwork.squads, teamwork.director.pacing,
                 teamwork.director.companions, teamwork.director.news);
  for (const auto& [cell, until] : state.near_cells) hasher.add_all(cell, until);
  return hasher.hash;
}

}  // namespace yonder::inspect
