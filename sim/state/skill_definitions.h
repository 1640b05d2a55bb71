// Skills, statuses, and what a kind brings to a fight.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/core/time.h"
#include "sim/state/stats.h"

namespace yonder {

// What a status does to its bearer, besides changing stats and health.
enum class Trait : std::uint8_t {
  stunned,
  rooted,
  silenced,
  feared,
  stealthed,
  feigning,  // death
  immune,
  taunted,      // by the status's source
  fixated,      // on the status's source
  redirecting,  // the threat that it makes, to the status's source
};

struct Traits {
  std::uint16_t bits = 0;

  constexpr Traits with(Trait trait) const {
    return {static_cast<std::uint16_t>(bits | 1U << static_cast<unsigned>(trait))};
  }
  constexpr bool has(Trait trait) const { return with(trait).bits == bits; }
  constexpr bool unseen() const { return has(Trait::stealthed) || has(Trait::feigning); }
  constexpr bool controlled() const { return has(Trait::stunned) || has(Trait::feared); }
};

struct StatusDef {
  std::string name;
  Traits traits;
  std::vector<Modifier> modifiers;  // for each stack
  Tick duration_ticks = 0;
  float threat_times = 1;  // all the threat that its bearer makes
};

// What a skill does to threat tables.
struct SkillThreat {
  float times = 1;    // the threat of its damage and healing
  float bonus = 0;    // added on each enemy that it lands on
  float reduce = 0;   // the fraction of its target's threat that every table forgets
  bool wipe = false;  // sets every amount in its target's own table to zero
};

enum class SkillKind : std::uint8_t { attack, heal, buff, debuff, control, summon, dash };

// Whom a brain aims a skill at.
enum class Selector : std::uint8_t {
  top,
  second,
  random,
  not_top,
  nearest,
  farthest,
  weakest,
  most_hurt_ally,
  self,
};

struct SkillDef {
  std::string name;
  SkillKind kind = SkillKind::attack;
  float range_m = 2;
  float cost = 0;
  Tick cast_ticks = 0;
  Tick channel_ticks = 0;
  Tick cooldown_ticks = 0;  // from the start of the cast
  float power = 1;
  float spread = 0;  // the roll lies within this fraction either side
  SkillThreat threat;
  Selector selector = Selector::top;
};

constexpr std::size_t max_skills_per_kind = 16;

struct Prowess {
  std::int32_t level = 1;
  Stats stats;                    // at that level
  Stats per_level{.values = {}};  // what each further level adds
  float healing_per_s = 0.01F;    // the fraction of full health regained out of combat
  std::vector<SkillRef> skills;   // the first is its basic attack; may be empty
};

}  // namespace yonder
