// Any selector, built in or content's own, for a brain.
#pragma once

#include <vector>

#include "sim/combat/threat.h"
#include "sim/state/mind.h"

namespace yonder::combat {

// The best first. A built-in one picks one at most. With the mind's own dice it is a real choice,
// and is noted in the mind's reasons, if it has any.
std::vector<BodyHandle> select_all(const Mind& mind, Selector selector, Random& random);

// One of those, by lot.
BodyHandle select(const Mind& mind, Selector selector, Random& random,
                  Purpose purpose = Purpose::aim);

// Whether it may pick another each time, with nothing changed.
bool draws_lots(const World& world, Selector selector);

}  // namespace yonder::combat
