// Where monsters come from, and what they do with their time.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/core/time.h"
#include "sim/space/atlas.h"
#include "sim/state/refs.h"

namespace yonder {

constexpr std::int32_t max_spawn_count = 10'000;

// A kind that a life may turn out to be, in place of its slot's own.
struct RareVariant {
  KindRef kind;
  float chance = 0;
};

// One round of a patrol, which ends where it begins, as a timetable. It is worked out at load, so
// that where a member belongs depends on nothing but the calendar.
struct Round {
  std::vector<GameSpan> times;           // of each station since the round began, rising from zero
  std::vector<std::vector<Vec3>> lanes;  // each station of each slot, or of all slots if just one
  GameSpan period;
  GameSpan headway;  // how much later than the one before it each slot runs

  std::shared_ptr<const struct LapPlan> lap;  // null unless its members are vehicles
};

// Spawns of one sector that share a cap.
struct SpawnGroupDef {
  std::string name;
  std::int32_t cap = 1;  // of slots whose monster is alive or waiting to respawn
  std::vector<SpawnRef> spawns;
};

struct SpawnDef {
  std::string name;  // "<map>#<object id>"
  KindRef kind;      // of the slots after `first_kinds`
  MapRef map;
  Box region;
  Vec3 fallback{};  // ground that its kinds may use, for when the region offers none
  std::int32_t count = 1;
  GameSpan respawn;       // at the soonest
  GameSpan respawn_late;  // how much longer it may take
  bool linked = false;    // its monsters are one pack, which fights and evades together
  PlaceRef leash;         // holds them in place of their kind's radius; may be none
  bool patrols = false;   // so its monsters' leash runs from where a fight finds them
  Round round;            // if it patrols
  std::string label;      // what the designer called it
  std::vector<KindRef> first_kinds;
  std::vector<RareVariant> rares;
  Ref<SpawnGroupDef> group;  // may be none
  std::vector<ScenarioRef> scenarios;
  Vec3 facing{0, 0, 1};  // of its monsters, as they wake
  SquadRef squad;        // may be none; a squad is linked
};

}  // namespace yonder
