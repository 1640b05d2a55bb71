// What stands in for a far fighter's senses: it knows of everybody within its ranges.
#pragma once

#include "sim/far/estimate/field.h"

namespace yonder::far {

// Fills its memory. Says how much nearer the nearest enemy must come to be noticed: zero or less if
// one has been, and infinity if it has none here.
float size_up(Field& field, Body& body);

}  // namespace yonder::far
