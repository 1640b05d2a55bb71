// An attack's animation decides where it lands. Its hit volumes come as a table of spheres over
// time, and what they sweep, seen from above, becomes the skill's reach and arc.
#pragma once

#include "formats/world/loading.h"

namespace yonder::formats {

// After the skill's timing and its shape.
void read_hit_volumes(Loading& loading, Fields& fields, SkillDef& skill);

}  // namespace yonder::formats
