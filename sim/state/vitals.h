// The part of a body that skills and statuses act on.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/core/geometry.h"
#include "sim/state/handle.h"
#include "sim/state/skill_definitions.h"

namespace yonder {

struct HeldStatus {
  StatusRef status;
  BodyHandle source;  // may find nothing
  std::int32_t stacks = 1;
  Tick ends = 0;

  static void fields(auto& self, auto& field) {
    field("status", self.status);
    field("source", self.source);
    field("stacks", self.stacks);
    field("ends", self.ends);
  }
};

struct Cast {
  SkillRef skill;
  BodyHandle target;
  ItemRef item;  // that it was started by using; may be none

  static void fields(auto& self, auto& field) {
    field("skill", self.skill);
    field("target", self.target);
    field("item", self.item);
  }
};

struct Vitals {
  std::int32_t level = 1;
  std::vector<Modifier> gear;  // of what it wears
  Stats stats;                 // derived from its kind, level, gear and statuses
  Traits traits;               // derived from its statuses
  float energy = 0;
  float shield = 0;
  std::vector<HeldStatus> statuses;
  std::array<Tick, max_skills_per_kind> ready_at{};  // in the order of the kind's skills
  BodyHandle summoner;                               // of a minion

  static void fields(auto& self, auto& field) {
    field("level", self.level);
    field("energy", self.energy);
    field("shield", self.shield);
    field("statuses", self.statuses);
    field("ready_at", self.ready_at);
    field("summoner", self.summoner);
  }
};

// By name, so that removing a skill from content strands no player.
struct Cooldown {
  std::string skill;
  GameTime ends;

  bool operator==(const Cooldown&) const = default;
  static void fields(auto& self, auto& field) {
    field("skill", self.skill);
    field("ends", self.ends);
  }
};

// What a player's record keeps of them, so that neither a gate nor a logout is a fresh start.
struct LastingVitals {
  std::vector<Cooldown> cooldowns;

  bool operator==(const LastingVitals&) const = default;
  static void fields(auto& self, auto& field) { field("cooldowns", self.cooldowns); }
};

// What a sector keeps of fights beyond its bodies.
struct Battlefield {
  std::int64_t minions = 0;  // ever summoned; it makes their ids

  static void fields(auto& self, auto& field) { field("minions", self.minions); }
};

}  // namespace yonder
