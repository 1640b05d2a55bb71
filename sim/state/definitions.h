// What designers define, once it is loaded and checked. Every ref in here is valid, except where a
// comment says that it may be none.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "sim/core/time.h"
#include "sim/graph/graph.h"
#include "sim/space/atlas.h"
#include "sim/state/item_definitions.h"
#include "sim/state/jostle.h"
#include "sim/state/line_definitions.h"
#include "sim/state/player_definitions.h"
#include "sim/state/role_definitions.h"
#include "sim/state/scenario_definitions.h"
#include "sim/state/schedule_definitions.h"
#include "sim/state/skill_definitions.h"
#include "sim/state/spawn_definitions.h"
#include "sim/state/temper_definitions.h"

namespace yonder {

struct GraphDef {
  std::string name;
  graph::Graph graph;
};

// What a player, a person or a monster is.
struct KindDef {
  std::string name;
  FactionRef faction;
  Prowess prowess;
  Temper temper;
  Spoils spoils;
  Manners manners;
  float walk_m_per_s = 1.4F;
  float run_m_per_s = 4;
  float radius_m = 0.4F;
  float height_m = 1.8F;
  AreaMask areas = dry_land;
  GraphRef graph;              // may be none
  bool light_routine = false;  // a person's graph runs only when something happens
  std::vector<ScenarioRef> scenarios;
  // People die of themselves this long after they enter the world; zero is never.
  GameSpan shortest_life;
  GameSpan longest_life;
  std::string specialisation;  // by which pools match its people to posts; may be empty
  float talk_m = 0;            // from how far players can talk to it; zero leaves that to its roles
  bool succeeds = true;        // its people take posts that fall vacant
  bool is_protected = false;
  bool recruitable = false;  // its people can be players' companions

  std::shared_ptr<const struct VehicleDef> vehicle;  // null for one that starts and turns at once
};

// With a home it has one post for each person whom content gives it. Without, it is a membership.
struct RoleDef {
  std::string name;
  SectorRef home;     // the sector that keeps its posts
  KindRef kind;       // what a successor becomes; may be none
  std::string title;  // may be empty
  bool essential = false;
  bool dwelling = false;  // each post is its founder's place in a household
  bool is_protected = false;
  std::vector<PlaceRef> workplaces;
  std::int32_t on_shift = 0;    // how many of its holders work each day; zero is all
  std::vector<RecordId> posts;  // in order
  Chain chain;
  Kit kit;
  Service service;
  Secrecy secrecy;
  std::vector<ScenarioRef> scenarios;
  bool remembers_predecessors = false;  // a quest speaks of them
};

constexpr std::int32_t max_pool_size = 10'000;

// Wanderers who roam until a post needs them. It belongs to the sector of its entry.
struct PoolDef {
  std::string name;
  std::vector<PoolKind> kinds;  // at least one
  std::int32_t size = 0;
  PlaceRef entry;                  // where newcomers enter the world
  GameSpan refill;                 // between newcomers while it is short; zero is never
  std::vector<PlaceRef> haunts;    // at least one
  GameSpan stay;                   // between moves; above zero
  ActivityRef activity;            // may be none
  std::vector<std::string> names;  // at least one
  std::vector<std::string> surnames;
};

// Someone whom the world starts with.
struct PersonDef {
  std::string name;  // the stable key
  std::string display_name;
  KindRef kind;
  PlaceRef home;  // where they are when no schedule says otherwise
  std::vector<RoleRef> roles;
  HouseholdRef household;  // may be none
  ContainerRef chest;      // may be none
  PlaceRef workplace;      // in place of their roles'; may be none
  std::int32_t bed = 0;    // among those who have this home
  bool is_protected = false;
  bool absent = false;  // left out of a scene, with their posts
  std::vector<PersonRef> heirs;
};

}  // namespace yonder
