// Turns the points that a designer drew into a patrol's timetable.
#pragma once

#include <optional>
#include <span>

#include "formats/tiled/map_source.h"
#include "formats/world/spawn_settings.h"

namespace yonder::formats {

// `kinds` are all that the spawn's monsters may be, and `areas` where all of those may go. Gives
// nothing, having said why, when the round cannot be walked.
std::optional<Round> plan_round(Loading& loading, const MapSource& map, const SpawnDef& spawn,
                                const PatrolSettings& patrol, std::span<const KindRef> kinds,
                                AreaMask areas);

}  // namespace yonder::formats
