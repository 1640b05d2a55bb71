// Which skill a brain uses, and on whom. Like any leaf, it knows others only from memory.
#pragma once

#include <optional>

#include "sim/state/mind.h"

namespace yonder::combat {

struct Choice {
  SkillRef skill;
  BodyHandle aim;
};

bool condition_holds(const Mind& mind, const SkillDef& skill);
bool in_reach(const Mind& mind, BodyHandle who, float range_m);

// Whom a skill that the graph names could be started on now; nobody if it could not.
BodyHandle aim_named(const Mind& mind, SkillRef skill, Selector selector, Random& random);

// Each of these notes what it weighed in the mind's reasons, if it has any.

std::optional<Choice> choose_named(const Mind& mind, SkillRef skill, Selector selector);
// Among the automatic skills. `foe` stands in for the selector `top`, and may be nobody. One that
// fails its chance is put off.
std::optional<Choice> choose_skill(Mind& mind, BodyHandle foe);
// The same, or else the basic attack, unless that is automatic and so has had its chance.
std::optional<Choice> choose_attack(Mind& mind, BodyHandle foe);

}  // namespace yonder::combat
