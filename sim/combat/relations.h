// Who may do what to whom, by faction and by where they stand.
#pragma once

#include "sim/state/body.h"
#include "sim/state/spaces.h"
#include "sim/state/world.h"

namespace yonder::combat {

// Whether a hostile skill may be aimed at the target.
bool may_harm(const World& world, Spaces& spaces, const Body& user, const Body& target);
// Whether one that is aimed at an area, or at another, also catches it.
bool is_foe(const World& world, Spaces& spaces, const Body& user, const Body& target);
bool may_help(const World& world, const Body& user, const Body& target);

}  // namespace yonder::combat
