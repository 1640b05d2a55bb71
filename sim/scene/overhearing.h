// What a scene's checks can say of a line, as its listener's client would get it.
#pragma once

#include "sim/scene/observing.h"

namespace yonder::scene {

Details details_of(const Set& set, const HeardLine& line);

}  // namespace yonder::scene
