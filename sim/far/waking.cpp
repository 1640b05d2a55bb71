#include "sim/far/waking.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "sim/core/lookahead.h"
#include "sim/far/fights.h"
#include "sim/far/mortality.h"
#include "sim/far/presence.h"
#include "sim/far/routine.h"

namespace yonder::far {
namespace {

bool fights_a_player(const Bodies& bodies, const Body& body) {
  return std::ranges::any_of(body.threat,
                             [&](const Threat& threat) { return bodies.is_player(threat.who); });
}

void visit_cells_kept_by(const SectorState& state, const Body& body, const auto& keep) {
  const Atlas& atlas = state.now.world.atlas;
  if (body.is_player()) {
    const MapRef map = body.location.map;
    for_cells_around(atlas, body.location,
                     atlas.maps[map].view_m + atlas.scaled(map, wake_margin_m), keep);
  } else if (fights_a_player(state.bodies, body)) {
    keep(cell_at(atlas, body.location));
  }
}

void mark_near_cells(SectorState& state) {
  const Atlas& atlas = state.now.world.atlas;
  const auto keep = [&](CellKey cell) { state.near_cells[cell] = state.now.tick + linger_ticks; };
  visit_with_lookahead(
      state.bodies, [&](const Body& body) { visit_cells_kept_by(state, body, keep); },
      [](const Body& body) { prefetch_heads(body, body.threat); },
      [](const Body& body) { prefetch_all(body.threat); });
  // Their cells linger, and `is_kept_awake` holds one who strays meanwhile. A sector that has just
  // been loaded knows of them from its second tick.
  if (state.now.tick % ticks_per_second == 2) {
    for (const RecordId id : state.kept_awake)
      if (is_alive(state, id)) keep(cell_at(atlas, location_of(state, id, state.now.time)));
  }
  std::erase_if(state.pinned, [&](const auto& entry) { return entry.second <= state.now.time; });
  for (const auto& [cell, until] : state.pinned)
    if (const MapRef map = atlas.maps.find(cell.map);
        map && atlas.sector_of(map) == state.now.sector)
      keep({map, cell.x, cell.z});
  for (const auto& [cell, as] : state.pins) {
    if (as == Pin::As::near)
      keep(cell);
    else
      state.near_cells.erase(cell);
  }
  std::erase_if(state.near_cells, [&](const auto& cell) { return cell.second <= state.now.tick; });
}

bool is_kept_awake(const SectorState& state, const Body& body) {
  return std::ranges::count(state.kept_awake, body.id) > 0 &&
         !state.pins.contains(cell_at(state.now.world.atlas, body.location));
}

void fold_bodies(SectorState& state) {
  absl::flat_hash_set<CellKey> near(state.near_cells.size());
  for (const auto& [cell, until] : state.near_cells) near.insert(cell);
  const auto is_to_go = [&](const Body& body) {
    if (body.is_player()) return false;
    if (!body.alive() && state.now.tick >= body.state_ends) return true;
    return !near.contains(cell_at(state.now.world.atlas, body.location)) &&
           !is_kept_awake(state, body);
  };
  for (const BodyHandle handle : state.bodies.those(is_to_go)) {
    if (fold_with_fight(state, handle)) continue;
    const RecordId id = state.bodies.find(handle)->id;
    unbody(state, handle);
    settle_in(state, id, state.now.time);
  }
}

void wake_residents(SectorState& state) {
  std::vector<RecordId> woken;
  for (const auto& [cell, until] : state.near_cells) {
    find_people_in(state, cell, max_wakes_per_tick, woken);
    for (const RecordId id : state.residents.in(cell)) {
      if (std::ssize(woken) == max_wakes_per_tick) break;
      if (cell_at(state.now.world.atlas, location_of(state, id, state.now.time)) == cell)
        woken.push_back(id);
    }
  }
  for (const RecordId id : woken)
    if (!fights_far(state, id)) wake(state, id);
}

}  // namespace

void pin(SectorState& state, const Pin& pin) {
  if (pin.as == Pin::As::free)
    state.pins.erase(pin.cell);
  else
    state.pins[pin.cell] = pin.as;
}

void for_cells_kept_by(const SectorState& state, const Body& body,
                       const std::function<void(CellKey)>& keep) {
  visit_cells_kept_by(state, body, keep);
}

void wake_and_sleep(SectorState& state) {
  mark_near_cells(state);
  fold_bodies(state);
  wake_fights(state);
  wake_residents(state);
}

}  // namespace yonder::far
