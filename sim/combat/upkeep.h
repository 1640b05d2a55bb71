// What time does to a fighter: statuses take their turns and end, and energy and shields come back.
#pragma once

#include "sim/combat/arena.h"

namespace yonder::combat {

void keep_up(const Arena& arena);

}  // namespace yonder::combat
