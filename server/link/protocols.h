#pragma once

#include "persistence/registry.h"

namespace yonder {

// What this program speaks, by mail and over links. Raise `newest` with any change that an older
// program would misread, such as a new kind of receipt or a new field of a player's record.
constexpr Protocols program_protocols{.oldest = 1, .newest = 1};

}  // namespace yonder
