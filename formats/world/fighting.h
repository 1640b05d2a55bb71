// What the readers of stats, formulas, statuses and skills share.
#pragma once

#include <memory>

#include "formats/world/loading.h"

namespace yonder::formats {

// Needs the stats.
void load_formulas(Loading& loading);
// The world's formulas, with those that are written here in their places.
std::shared_ptr<const Formulas> read_formulas(Loading& loading, Value written);

void load_statuses(Loading& loading);

// Points, or a percentage of the target's full health.
Amount read_points(Value written);
// A duration that must be at least a tick.
Tick read_period(const Loading& loading, Value written, Tick fallback);

}  // namespace yonder::formats
