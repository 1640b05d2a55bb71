// The parts of a load, in the order in which they run: each may name what those above it define.
#pragma once

#include <set>
#include <vector>

#include "formats/tiled/map_source.h"
#include "formats/world/loading.h"

namespace yonder::formats {

constexpr double max_amount = 1e7;  // a float holds every whole number up to here
constexpr double max_distance_m = 100'000;
constexpr double max_walkers_loudness_m = 125;  // at scale 1

void warn_of_stray_files(Loading& loading);

// The sources come back in the order of the atlas's maps.
std::vector<MapSource> load_maps(Loading& loading, Value section);
void load_sectors(Loading& loading, Value section);
// With the portals and routes between them.
void load_places(Loading& loading, const std::vector<MapSource>& sources);

// Either a place, or a tile of a map.
std::optional<Location> read_location(Loading& loading, const std::vector<MapSource>& maps,
                                      Value written);

// Null, having said why, unless the map has exactly one of that name.
const RouteSource* find_route(Loading& loading, const MapSource& map, const std::string& name,
                              Value blamed);

// Only their names, which graphs use. Returns them for `load_ledger`.
std::vector<Value> name_tallies(Loading& loading);
// Likewise, for `load_tactics`, `load_squads` and `load_director`.
struct TacticsSource {
  std::vector<Value> selectors;
  std::vector<Value> point_queries;
};
TacticsSource name_tactics(Loading& loading);
std::vector<Value> name_squads(Loading& loading);
Value name_news(Loading& loading);
void load_topics(Loading& loading, Value section);

// One that runs with no arguments.
GraphRef read_brain(Loading& loading, Value name, const std::string& whose);
// Null when it is absent or wrong.
std::shared_ptr<const graph::Expression> read_score(Value written,
                                                    const graph::Vocabulary& vocabulary);
bool runs_leaf(const World& world, const KindDef& kind, std::string_view leaf);
// Witnesses can make somebody wanted where no faction is innocent.
void load_factions(Loading& loading, bool has_witnesses);
void load_engagement(Loading& loading, Value section);
// With the formulas.
void load_stats(Loading& loading);
// Such as {damage: 3, speed: -30%}.
std::vector<Modifier> read_modifiers(Loading& loading, Value written);
// With the statuses.
void load_skills(Loading& loading);
// With the loot tables.
void load_items(Loading& loading, Value section);
void load_scenarios(Loading& loading);

FactionRef read_faction(Loading& loading, Value name);
void read_prowess(Loading& loading, Fields& fields, KindDef& kind);
void read_temper(Loading& loading, Fields& fields, KindDef& kind);
void read_spoils(Loading& loading, Fields& fields, KindDef& kind);
// After the graphs. Returns the rows of kinds.csv.
std::vector<Value> load_kinds(Loading& loading);
// What in a skill names a kind, or is a condition.
void link_skills(Loading& loading, const graph::Vocabulary& vocabulary);
void load_tactics(Loading& loading, const TacticsSource& source,
                  const graph::Vocabulary& vocabulary);
void load_squads(Loading& loading, const std::vector<Value>& definitions,
                 const graph::Vocabulary& vocabulary);
void load_containers(Loading& loading, const std::vector<MapSource>& maps);
void load_players(Loading& loading, const std::vector<MapSource>& maps, Value players);

void load_commands(Loading& loading);
// Activities, pools, roles, schedules and people.
void load_society(Loading& loading);
// Those that players or people use.
std::set<KindRef> kinds_of_folk(const World& world);
// A kind with no `areas` keeps off it, unless players or people use the kind.
void bar_monsters_from_safe_ground(World& world);
void load_spawns(Loading& loading, const std::vector<MapSource>& maps, Value default_kind);
void load_events(Loading& loading);
void load_director(Loading& loading, Value file);
void load_knowledge(Loading& loading, Value section);
void load_quests(Loading& loading);
void load_ledger(Loading& loading, Value section, const std::vector<Value>& tallies);

// Such a row is a spawn's old name, a misspelt one, or a spreadsheet's totals.
void warn_of_unused_kinds(const World& world, const std::vector<Value>& rows, Value default_kind);
void warn_of_unknown_names_in_scripts(Loading& loading);
// Of skills, kinds and graphs that are each sound, and together do not fight as they seem to.
void warn_of_idle_skills(Loading& loading, const graph::Vocabulary& vocabulary);

}  // namespace yonder::formats
