// The parts of a role, and what follows from the people whom content names.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <string>
#include <vector>

#include "sim/core/time.h"
#include "sim/space/atlas.h"
#include "sim/state/belongings.h"
#include "sim/state/refs.h"

namespace yonder {

using PersonRef = Ref<struct PersonDef>;
using HouseholdRef = Ref<struct HouseholdDef>;

enum class Step : std::uint8_t { heirs, kin, role, lodgers, pool };

// As content and history write them, in the order of Step.
std::vector<std::string> step_names();

// A holder of a role that the step `role` asks.
struct Deputy {
  PersonRef founder;
  RecordId address;  // reaches whoever has that role in the founder's stead
};

// Who is asked to fill a vacant post, and in what order.
struct Chain {
  std::vector<Step> steps;
  std::vector<PersonRef> heirs;
  std::vector<Deputy> deputies;
  std::vector<PoolRef> pools;
  std::string specialisation;  // that a wanderer needs; empty is any
  // Of two posts in one group, a candidate keeps only that of the higher rank.
  std::string group;
  std::int32_t rank = 0;
  GameSpan wait;                     // before the first offer
  GameSpan retry = game_day;         // after the last refusal
  GameSpan patience = 2 * game_day;  // for a successor to arrive
};

// What a holder has while playing the role.
struct Kit {
  std::vector<Stack> carries;  // with what is worn
  std::vector<ItemRef> wears;
};

// What players get of a role. Each ref may be none.
struct Service {
  LineRef talk;
  LineRef vacant;
  ContainerRef shop;
  float range_m = 6;  // from a holder to whoever talks to them, or to their shop
};

struct Secrecy {
  bool secret = false;
  float uncover_m = 4;  // watching it played from this close uncovers it; zero is never
  ActivityRef cover;    // shown in place of its own activities; may be none
};

struct PoolKind {
  KindRef kind;
  std::int32_t weight = 1;
};

struct HouseholdDef {
  std::string name;
  std::vector<PersonRef> members;
};

// A post is named after its first holder, so that no edit to content renumbers it.
struct PostDef {
  PersonRef founder;
  PlaceRef workplace;  // may be none
};

// Worked out once the people are loaded. The maps are only looked into, never walked.
struct SocietyIndex {
  absl::flat_hash_map<RecordId, PersonRef> founders;
  absl::flat_hash_map<RecordId, PostDef> posts;
  absl::flat_hash_map<RecordId, PersonRef> chests;
  absl::flat_hash_map<std::uint32_t, std::int32_t> beds;  // how many are owned, by a place's index
  std::vector<std::string> kit_items;                     // that any role brings, in order of name
  // By an activity's index, what players see of it.
  std::vector<ActivityRef> shown_activities;
};

}  // namespace yonder
