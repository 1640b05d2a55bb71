// One entity as an operator sees it, in the same terms whether it is near or far.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::inspect {

enum class Form : std::uint8_t { near, far, offline };

// Records that are only kept, such as a slot that content no longer has, are not.
bool is_in_world(const World& world, const MonsterRecord& monster);
bool is_in_world(const World& world, const ContainerRecord& container);
// A player, a person, a monster, a minion or a container of this sector.
bool is_entity(const SectorState& state, RecordId id);

// The rest are for an entity, at a `viewing_time`.

Form form_of(const SectorState& state, RecordId id);
Location whereabouts(const SectorState& state, RecordId id, GameTime time);
// By its kind, its level and what it wears. Not for a container or a minion.
Stats stats_from_record(const SectorState& state, RecordId id);

struct Summary {
  RecordId id;
  std::string name;
  KindRef kind;  // none for a container
  Location location;
  PlaceRef place;  // the smallest that it is in; may be none
  Form form = Form::far;
  BodyState state = BodyState::idle;
  bool in_combat = false;
  float health = 0;
  Stats stats;
  std::int32_t level = 0;
  ActivityRef activity;  // may be none
};

Summary summarise(const SectorState& state, RecordId id, GameTime time);

// The corners still ahead, nearest first.
std::vector<Vec3> path_ahead(const SectorState& state, RecordId id, GameTime time,
                             std::size_t most);
std::vector<ScenarioRef> scenarios_carried(const SectorState& state, RecordId id);

// The soft bound lies `margin_m` outside the outline or, if there is none, the circle.
struct Leash {
  Vec3 home{};
  Vec3 centre{};
  float radius_m = 0;
  std::vector<Vec3> outline;
  float margin_m = 0;
  float hard_beyond_m = 0;
  float past_m = 0;
  std::string place;  // may be empty
};

Leash leash_of(const World& world, const Body& body);

}  // namespace yonder::inspect
