#include "sim/inspect/cells.h"

#include <algorithm>
#include <map>

#include "sim/far/agenda.h"
#include "sim/far/mortality.h"
#include "sim/far/presence.h"
#include "sim/far/waking.h"
#include "sim/inspect/entities.h"

namespace yonder::inspect {
namespace {

using Reports = std::map<CellKey, CellReport>;

void blame(Reports& reports, CellKey cell, CellCause cause, RecordId keeper) {
  const auto found = reports.find(cell);
  if (found == reports.end() || found->second.cause >= cause) return;
  found->second.cause = cause;
  found->second.keeper = keeper;
}

std::int64_t cells_of(const Atlas& atlas, MapRef map) {
  const Box bounds = atlas.maps[map].terrain->bounds();
  const Vec3 span = glm::ceil(bounds.max / atlas.maps[map].cell_m) -
                    glm::floor(bounds.min / atlas.maps[map].cell_m);
  return static_cast<std::int64_t>(span.x) * static_cast<std::int64_t>(span.z);
}

bool is_on_its_map(const Atlas& atlas, CellKey cell) {
  const MapDef& map = atlas.maps[cell.map];
  const Vec3 end = map.terrain->bounds().max / map.cell_m;
  return static_cast<float>(cell.x) < end.x && static_cast<float>(cell.z) < end.z;
}

}  // namespace

GameTime viewing_time(const SectorState& state, GameTime calendar_time) {
  return std::max(state.now.time, std::min(calendar_time, far::next_due(state)));
}

std::vector<CellKey> pinned_cells(const SectorState& state) {
  const Atlas& atlas = state.now.world.atlas;
  std::vector<CellKey> cells;
  cells.reserve(state.pins.size() + state.pinned.size());
  for (const auto& [cell, as] : state.pins) cells.push_back(cell);
  for (const auto& [cell, until] : state.pinned)
    if (const MapRef map = atlas.maps.find(cell.map);
        map && atlas.sector_of(map) == state.now.sector)
      cells.push_back({map, cell.x, cell.z});
  return cells;
}

std::vector<CellReport> report_cells(const SectorState& state) {
  const Atlas& atlas = state.now.world.atlas;
  Reports reports;
  for (const auto& [cell, until] : state.near_cells)
    reports[cell] = {.cell = cell, .near = true, .sleeps_at = until};
  for (const CellKey cell : pinned_cells(state))
    reports.try_emplace(cell, CellReport{cell}).first->second.cause = CellCause::pin;
  for (const Body& body : state.bodies) {
    if (const auto found = reports.find(cell_at(atlas, body.location)); found != reports.end())
      ++found->second.bodies;
    const CellCause cause = body.is_player() ? CellCause::player : CellCause::fight;
    far::for_cells_kept_by(state, body,
                           [&](CellKey cell) { blame(reports, cell, cause, body.id); });
  }
  for (const RecordId id : state.kept_awake) {
    if (far::is_alive(state, id))
      blame(reports, cell_at(atlas, far::location_of(state, id, state.now.time)),
            CellCause::scenario, id);
  }
  std::vector<CellReport> listed;
  listed.reserve(reports.size());
  for (const auto& [cell, report] : reports) listed.push_back(report);
  return listed;
}

Headcount count_heads(const SectorState& state) {
  const World& world = state.now.world;
  Headcount count;
  for (const Body& body : state.bodies) {
    if (!body.alive()) continue;
    count.near_people += body.id.type() == RecordType::person ? 1 : 0;
    count.near_monsters += body.id.type() == RecordType::monster ? 1 : 0;
    count.minions += body.is_minion() ? 1 : 0;
    count.fighting += body.in_combat ? 1 : 0;
  }
  count.far_people = static_cast<std::int32_t>(state.itineraries.size()) - count.near_people;
  count.far_monsters = -count.near_monsters;
  for (const MonsterRecord& monster : state.records.all<MonsterRecord>())
    count.far_monsters += monster.health.alive() && is_in_world(world, monster) ? 1 : 0;
  for (const ContainerRecord& container : state.records.all<ContainerRecord>())
    count.containers += is_in_world(world, container) ? 1 : 0;
  if (!state.now.sector) return count;
  for (const MapRef map : world.atlas.sectors[state.now.sector].maps)
    count.far_cells += cells_of(world.atlas, map);
  // Waking also takes in the cells that only touch a map's far edges.
  for (const auto& [cell, until] : state.near_cells)
    count.near_cells += is_on_its_map(world.atlas, cell) ? 1 : 0;
  count.far_cells -= count.near_cells;
  return count;
}

}  // namespace yonder::inspect
