// What can be seen of an actor at this moment, and whether that meets a check.
#pragma once

#include <string>
#include <vector>

#include "sim/scene/set.h"

namespace yonder::scene {

using Details = std::vector<Detail>;

bool has_all(const Details& found, const Details& wanted);
std::string spell(const Details& details);

// Those that the timeline follows.
Details outward_details(const Set& set, RecordId id);

// The check must name an actor.
bool holds_for_actor(const Set& set, const Check& check);
// False while the check is about a body, and the actor has none.
bool can_judge(const Set& set, const Check& check);

}  // namespace yonder::scene
