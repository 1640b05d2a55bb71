// Whom a skill catches, and where a push ends.
#pragma once

#include <vector>

#include "sim/combat/arena.h"

namespace yonder::combat {

// Of a cone or a line, as the user faces now.
bool lies_in_shape(const Body& user, const SkillDef& skill, Vec3 point);

// Whether a skill may be aimed at the target, wherever it stands.
bool suits(const World& world, Spaces& spaces, const Body& user, const SkillDef& skill,
           const Body& target);

// For a skill with a shape that spreads from `origin`. The nearest come first.
std::vector<Body*> caught_by(const Arena& arena, const Body& user, const SkillDef& skill,
                             const Body& aim, Vec3 origin);

// In short steps over ground that the body may enter, until something is in the way. `way` is
// level, and of length one.
void shove(const World& world, Spaces& spaces, Body& body, Vec3 way, float distance_m);

}  // namespace yonder::combat
