// What a skill does, once its cast is over.
#pragma once

#include "sim/combat/arena.h"

namespace yonder::combat {

// It lands now, or leaves as a projectile. The user may be dead, and may be its own `aim`.
void release(const Arena& arena, Body& user, SkillRef skill, Body& aim);

void land_projectiles(const Arena& arena);

}  // namespace yonder::combat
