// What designers define, once it is loaded and checked. Every ref in here is valid, except where a
// comment says that it may be none.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "sim/core/time.h"
#include "sim/graph/graph.h"
#include "sim/space/atlas.h"

namespace yonder {

using ActivityRef = Ref<struct ActivityDef>;
using FactionRef = Ref<struct FactionDef>;
using GraphRef = Ref<struct GraphDef>;
using KindRef = Ref<struct KindDef>;
using LineRef = Ref<struct LineDef>;
using PoolRef = Ref<struct PoolDef>;
using RoleRef = Ref<struct RoleDef>;
using ScenarioRef = Ref<struct ScenarioDef>;
using SkillRef = Ref<struct SkillDef>;
using SpawnRef = Ref<struct SpawnDef>;

struct FactionDef {
  std::string name;
  std::vector<FactionRef> enemies;  // whom its members take for hostile on sight
};

struct SkillDef {
  std::string name;
  float range_m = 2;
  Tick cast_ticks = 0;
  Tick cooldown_ticks = 0;  // from the start of the cast
  float power = 1;          // times the damage of the user's kind
  float spread = 0;         // the roll lies within this fraction either side
};

struct GraphDef {
  std::string name;
  graph::Graph graph;
};

constexpr std::size_t max_skills_per_kind = 8;

// What a player, a person or a monster is.
struct KindDef {
  std::string name;
  FactionRef faction;
  float health = 100;
  float damage = 5;
  float healing_per_s = 0.01F;  // the fraction of full health regained out of combat
  float walk_m_per_s = 1.4F;
  float run_m_per_s = 4;
  float sight_m = 20;
  float leash_m = 30;
  AreaMask areas = dry_land;
  GraphRef graph;                // may be none
  std::vector<SkillRef> skills;  // the first is its basic attack; may be empty
  std::vector<ScenarioRef> scenarios;
  // People die of themselves this long after they enter the world; zero is never.
  GameSpan shortest_life;
  GameSpan longest_life;
};

constexpr std::int32_t max_spawn_count = 10'000;

struct SpawnDef {
  std::string name;  // "<map>#<object id>"
  KindRef kind;
  MapRef map;
  Box region;
  Vec3 fallback{};  // ground that the kind may use, for when the region offers none
  std::int32_t count = 1;
  GameSpan respawn;
};

// What a person is seen to be doing.
struct ActivityDef {
  std::string name;
};

// Holds from its time of day until the next entry's, round the clock.
struct ScheduleEntry {
  GameSpan from;  // since midnight
  PlaceRef place;
  ActivityRef activity;
};

// A role has one post for each person whom content gives it.
struct RoleDef {
  std::string name;
  SectorRef home;                       // the sector that keeps its posts
  PoolRef pool;                         // where successors come from; may be none
  KindRef kind;                         // what a successor becomes; may be none
  std::vector<ScheduleEntry> schedule;  // in order of time, no two alike; may be empty
};

constexpr std::int32_t max_pool_size = 10'000;

// Wanderers who roam until a post needs them. It belongs to the sector of its entry.
struct PoolDef {
  std::string name;
  KindRef kind;
  std::int32_t size = 0;
  PlaceRef entry;                  // where newcomers enter the world
  GameSpan refill;                 // between newcomers while it is short; zero is never
  std::vector<PlaceRef> haunts;    // at least one
  GameSpan stay;                   // between moves; above zero
  ActivityRef activity;            // may be none
  std::vector<std::string> names;  // at least one
};

// Someone whom the world starts with.
struct PersonDef {
  std::string name;  // the stable key
  std::string display_name;
  KindRef kind;
  PlaceRef home;  // where they are when no schedule says otherwise
  std::vector<RoleRef> roles;
};

struct LineDef {
  std::string name;
  std::string text;  // with {parameters} in braces
};

struct ScenarioDef {
  std::string name;
  std::string file;  // for messages
  std::string source;
  std::map<std::string, std::variant<bool, double, std::string>> parameters;
  // In one sector it runs `burst` times at once, and then once in each `every_ticks`.
  Tick every_ticks = 0;
  std::int32_t burst = 1;
};

struct PlayerRules {
  KindRef kind;
  Location start;  // of new characters, and of the dead when they respawn
  GameSpan respawn_after;
};

}  // namespace yonder
