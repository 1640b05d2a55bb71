#pragma once

#include "formats/value.h"

namespace yonder::formats {

// Reads a map's `cell` and `view` over their defaults, and says whether they suit each other.
bool read_cells(Fields& fields, float& cell_m, float& view_m);

}  // namespace yonder::formats
