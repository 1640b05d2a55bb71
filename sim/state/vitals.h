// The part of a body that skills and statuses act on.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/core/geometry.h"
#include "sim/state/handle.h"
#include "sim/state/skill_definitions.h"

namespace yonder {

// Before any tick, and still safe to subtract from one.
constexpr Tick long_ago = -1'000'000'000;

// What the formulas made of a status when it was given.
struct Potency {
  float damage = 0;  // in each turn, for each stack, before mitigation
  float healing = 0;
  float absorb = 0;  // that is left

  bool operator==(const Potency&) const = default;
  static void fields(auto& self, auto& field) {
    field("damage", self.damage);
    field("healing", self.healing);
    field("absorb", self.absorb);
  }
};

struct HeldStatus {
  StatusRef status;
  BodyHandle source;  // may find nothing
  std::int32_t stacks = 1;
  Tick ends = 0;  // zero is never
  Tick next_turn = 0;
  Potency potency;
  RecordId credit;  // for its damage; may be none

  static void fields(auto& self, auto& field) {
    field("status", self.status);
    field("source", self.source);
    field("stacks", self.stacks);
    field("ends", self.ends);
    field("next_turn", self.next_turn);
    field("potency", self.potency);
    field("credit", self.credit);
  }
};

struct Cast {
  SkillRef skill;
  BodyHandle target;
  ItemRef item;       // that it was started by using; may be none
  Tick lands_at = 0;  // next, for a channel

  static void fields(auto& self, auto& field) {
    field("skill", self.skill);
    field("target", self.target);
    field("item", self.item);
    field("lands_at", self.lands_at);
  }
};

struct SkillUse {
  SkillRef skill;
  Tick ready_at = 0;
  Tick began = long_ago;

  static void fields(auto& self, auto& field) {
    field("skill", self.skill);
    field("ready_at", self.ready_at);
    field("began", self.began);
  }
};

struct Vitals {
  std::int32_t level = 1;
  Traits traits;       // derived from its statuses
  bool fresh = false;  // the skills that spawning triggers are due
  float energy = 0;
  float shield = 0;
  std::vector<HeldStatus> statuses;  // the oldest first
  BodyHandle summoner;               // of a minion; none for one that a death left behind
  std::int32_t minions = 0;          // living
  SkillRef last_skill;               // that landed; may be none
  Tick harmed_at = long_ago;
  Cast instant;                // a player's, between its command and the same tick's blows
  Stats stats;                 // derived from its kind, level, gear and statuses
  std::vector<Modifier> gear;  // of what it wears
  std::vector<SkillUse> uses;  // the latest, of each skill that it has tried
  Tick hit_in_melee_at = long_ago;
  Tick hit_from_afar_at = long_ago;
  Tick steady_at = 0;     // until then no blow staggers it or knocks it down
  Tick dismissed_at = 0;  // of a minion; zero is never

  static void fields(auto& self, auto& field) {
    field("level", self.level);
    field("energy", self.energy);
    field("shield", self.shield);
    field("statuses", self.statuses);
    field("uses", self.uses);
    field("last_skill", self.last_skill);
    field("instant", self.instant);
    field("harmed_at", self.harmed_at);
    field("hit_in_melee_at", self.hit_in_melee_at);
    field("hit_from_afar_at", self.hit_from_afar_at);
    field("steady_at", self.steady_at);
    field("fresh", self.fresh);
    field("minions", self.minions);
    field("summoner", self.summoner);
    field("dismissed_at", self.dismissed_at);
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

// Its time stands still while there is no body, so logging out dodges no poison.
struct LastingStatus {
  std::string status;
  std::int32_t stacks = 1;
  std::int64_t ticks_left = 0;  // zero is endless
  std::int64_t ticks_to_turn = 0;
  Potency potency;

  bool operator==(const LastingStatus&) const = default;
  static void fields(auto& self, auto& field) {
    field("status", self.status);
    field("stacks", self.stacks);
    field("ticks_left", self.ticks_left);
    field("ticks_to_turn", self.ticks_to_turn);
    field("potency", self.potency);
  }
};

// What a player's record keeps of them, so that neither a gate nor a logout is a fresh start.
struct LastingVitals {
  std::vector<Cooldown> cooldowns;
  std::vector<LastingStatus> statuses;
  float energy_spent = 0;
  float shield_spent = 0;
  GameTime regain_energy_from;
  GameTime regain_shield_from;

  bool operator==(const LastingVitals&) const = default;
  static void fields(auto& self, auto& field) {
    field("cooldowns", self.cooldowns);
    field("statuses", self.statuses);
    field("energy_spent", self.energy_spent);
    field("shield_spent", self.shield_spent);
    field("regain_energy_from", self.regain_energy_from);
    field("regain_shield_from", self.regain_shield_from);
  }
};

// It follows its target, so all that matters is when it arrives.
struct Projectile {
  SkillRef skill;
  BodyHandle source;
  BodyHandle target;
  Tick arrives = 0;

  static void fields(auto& self, auto& field) {
    field("skill", self.skill);
    field("source", self.source);
    field("target", self.target);
    field("arrives", self.arrives);
  }
};

// What a sector keeps of fights beyond its bodies.
struct Battlefield {
  std::int64_t minions = 0;  // ever summoned; it makes their ids
  std::vector<Projectile> projectiles;

  static void fields(auto& self, auto& field) {
    field("minions", self.minions);
    field("projectiles", self.projectiles);
  }
};

}  // namespace yonder
