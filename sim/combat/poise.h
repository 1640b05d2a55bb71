// Blows that take a body off its feet for a while.
#pragma once

#include "sim/state/body.h"
#include "sim/state/moment.h"

namespace yonder::combat {

// Staggers the target or knocks it down, if the skill does. It is then steady for as long again,
// so that no chain of blows holds it for good.
void unbalance(const Moment& now, Body& target, const SkillDef& skill);

void regain_footing(const Moment& now, Body& body);

}  // namespace yonder::combat
