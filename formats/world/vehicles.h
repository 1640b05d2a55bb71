// A kind's `vehicle`, and the gains that `yonder tune` has found for it.
#pragma once

#include <memory>

#include "formats/world/loading.h"

namespace yonder::formats {

// Null when it is absent. The kind has its speeds and its radius already.
std::shared_ptr<const VehicleDef> read_vehicle(Value written, const KindDef& kind,
                                               const Calendar& calendar);

// After the kinds.
void load_gains(Loading& loading);

}  // namespace yonder::formats
