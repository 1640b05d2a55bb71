// The parts of a load, in the order in which they run: each may name what those above it define.
#pragma once

#include <vector>

#include "formats/tiled/map_source.h"
#include "formats/world/loading.h"

namespace yonder::formats {

void warn_of_stray_files(Loading& loading);

// The maps and sectors that world.yaml describes, with their places and portals. The sources come
// back in the order of the atlas's maps.
std::vector<MapSource> load_atlas(Loading& loading, Value maps, Value sectors);

void load_lines(Loading& loading);
void load_scenarios(Loading& loading);

void load_factions(Loading& loading);
void load_skills(Loading& loading);
void load_kinds(Loading& loading);  // after the graphs
void load_spawns(Loading& loading, const std::vector<MapSource>& maps, Value default_kind);
void load_players(Loading& loading, const std::vector<MapSource>& maps, Value players);

// Activities, pools, roles, schedules and people.
void load_society(Loading& loading);

}  // namespace yonder::formats
