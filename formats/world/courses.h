// courses.yaml, and the timetables of the vehicles that patrol its courses.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formats/tiled/map_source.h"
#include "formats/world/spawn_settings.h"

namespace yonder::formats {

void load_courses(Loading& loading, const std::vector<MapSource>& maps);

// As `plan_round`, for a spawn that has a vehicle among its kinds.
std::optional<Round> plan_laps(Loading& loading, const SpawnDef& spawn,
                               const PatrolSettings& patrol, std::span<const KindRef> kinds,
                               AreaMask areas, float cruise_m_per_s);

}  // namespace yonder::formats
