#pragma once

#include <optional>

#include "formats/value.h"
#include "sim/state/world.h"

namespace yonder::formats {

// Of any type but an entity. A parameter's limits are not looked at.
std::optional<Datum> read_datum(Value written, DatumType type);

}  // namespace yonder::formats
