// Skills, statuses, and what a kind brings to a fight.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/time.h"
#include "sim/state/stats.h"

namespace yonder {

namespace graph {
struct Expression;
struct Wording;
}  // namespace graph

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

struct Formulas;

// How much harm or healing, before the formulas.
struct Amount {
  float power = 0;
  float flat = 0;
  float share = 0;  // of the target's full health

  explicit operator bool() const { return power > 0 || flat > 0 || share > 0; }
};

// What becomes of a status's time when it is given again.
enum class Renewal : std::uint8_t { refresh, extend, keep };

// What its bearer can do or suffer that ends a status early.
struct Breaks {
  bool damage = false;
  bool skill = false;
  bool moving = false;
};

struct StatusDef {
  std::string name;
  Traits traits;
  std::vector<Modifier> modifiers;  // for each stack
  Tick duration_ticks = 0;          // zero is until something removes it
  float threat_times = 1;           // all the threat that its bearer makes
  std::int32_t max_stacks = 1;
  Renewal renewal = Renewal::refresh;
  bool per_source = false;  // each giver's is held apart
  bool harmful = false;
  bool dispellable = true;
  Breaks breaks;
  Tick every_ticks = ticks_per_second;  // between its turns
  Amount damage;                        // in each turn, for each stack
  Amount healing;                       // likewise
  Amount absorb;
  std::shared_ptr<const Formulas> formulas;  // the world's, unless it has its own
};

// What a skill does to threat tables.
struct SkillThreat {
  float times = 1;    // the threat of its damage and healing
  float bonus = 0;    // added on each enemy that it lands on
  float reduce = 0;   // the fraction of its target's threat that every table forgets
  bool wipe = false;  // zeroes its target's table, or its user's if it strikes a player
};

enum class SkillKind : std::uint8_t { attack, heal, buff, debuff, control, summon, dash };

// Whom a brain aims a skill at. Content's own selectors follow these, in their catalog's order.
enum class Selector : std::uint16_t {  // NOLINT(performance-enum-size): content adds values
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

struct World;
struct SelectorDef;

// As content writes them, in the order of their enums.
std::vector<std::string> trait_names();
std::vector<std::string> selector_names(const World& world);
// Null for one that is built in.
const SelectorDef* definition_of(const World& world, Selector selector);
bool picks_enemies(const World& world, Selector selector);

enum class Outline : std::uint8_t { single, circle, cone, line };

// Whom a skill reaches. A cone or a line is as long as the skill's range.
struct SkillShape {
  Outline outline = Outline::single;
  float radius_m = 5;
  float half_angle_cosine = 0;
  float width_m = 2;
  std::int32_t max_targets = 32;
};

// Where an animation's hit volumes put a cone, which need not lie straight ahead.
struct Sweep {
  std::string file;
  float arc_degrees = 0;
  float bearing_degrees = 0;  // of the arc's middle, to the user's left
  float first_s = 0;          // when the volumes appear
  float last_s = 0;

  bool covers_ahead() const {
    return bearing_degrees <= arc_degrees / 2 && -bearing_degrees <= arc_degrees / 2;
  }
};

// When a skill lands by itself.
enum class Trigger : std::uint8_t { none, spawn, death };

// How a brain picks among its kind's skills.
struct SkillChoice {
  bool automatic = false;  // otherwise only a graph that names the skill uses it
  std::int32_t priority = 0;
  float weight = 1;
  float chance = 1;                               // that it is used when it is chosen
  std::shared_ptr<const graph::Expression> when;  // may be null
  std::shared_ptr<const graph::Wording> wording;  // of `when`, for operators
};

constexpr std::int32_t max_minions_per_body = 16;

struct Summons {
  KindRef kind;
  std::int32_t count = 1;
  std::int32_t limit = 1;  // it adds none beyond this many minions
  Tick lasts_ticks = 0;    // zero is as long as the summoner
};

struct SkillDef {
  std::string name;
  SkillKind kind = SkillKind::attack;
  float range_m = 2;
  float cost = 0;
  Tick cast_ticks = 0;
  Tick channel_ticks = 0;
  Tick every_ticks = ticks_per_second;  // between a channel's landings
  Tick cooldown_ticks = 0;              // from the start of the cast
  Tick cooldown_late_ticks = 0;         // up to this much is added by lot
  Tick retry_ticks = ticks_per_second;  // a brain's wait after a cast that came to nothing
  bool shares_cooldown = true;
  bool interruptible = true;
  std::optional<bool> silenceable;  // by default, all but a basic attack and an item's skill
  float projectile_m_per_s = 0;     // zero arrives at once
  SkillShape shape;
  std::optional<Sweep> sweep;

  Amount amount;                             // harm if it is hostile, and healing otherwise
  float spread = 0;                          // the roll lies within this fraction either side
  std::shared_ptr<const Formulas> formulas;  // the world's, unless it has its own
  std::vector<StatusRef> statuses;
  std::vector<StatusRef> self_statuses;
  std::int32_t dispel = 0;
  float knock_back_m = 0;
  Tick stagger_ticks = 0;
  Tick knock_down_ticks = 0;
  float noise_m = 0;                    // its loudness
  std::optional<Tick> interrupt_ticks;  // how long the skill that it interrupts is locked
  Summons summons;
  SkillThreat threat;

  Selector selector = Selector::top;
  bool self_only = false;  // whomever it is aimed at
  Trigger trigger = Trigger::none;
  SkillChoice choice;

  bool hostile() const {
    return kind != SkillKind::heal && kind != SkillKind::buff && kind != SkillKind::summon;
  }
  bool turns_user() const { return !sweep || sweep->covers_ahead(); }
  // How near an enemy must be for it to land on them.
  float reach_m() const {
    return self_only && shape.outline == Outline::circle ? shape.radius_m : range_m;
  }
};

struct Immunities {
  Traits traits;  // no status that has one of these takes hold
  std::vector<StatusRef> statuses;
  bool knock_back = false;
  bool interrupt = false;
  bool stagger = false;
  bool knock_down = false;
};

constexpr std::size_t max_skills_per_kind = 16;

struct Prowess {
  std::int32_t level = 1;
  Stats stats;                    // at that level
  Stats per_level{.values = {}};  // what each further level adds
  float healing_per_s = 0.01F;    // the fraction of full health regained out of combat
  std::vector<SkillRef> skills;   // the first is its basic attack; may be empty
  float energy_per_s = 0.05F;     // the fraction of full that comes back, in combat too
  float shield_per_s = 0.1F;      // likewise, once nothing has harmed it for the delay
  Tick shield_delay_ticks = 5 * ticks_per_second;
  Tick corpse_ticks = 5 * ticks_per_second;
  Immunities immunities;
};

}  // namespace yonder
