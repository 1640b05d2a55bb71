// Maps that have been edited, and cells that have changed their size.
#include <algorithm>
#include <utility>

#include "sim/far/presence.h"
#include "sim/sector/adoption/handover.h"
#include "sim/space/survey.h"

namespace yonder::adoption {
namespace {

bool is_same_ground(const Terrain& one, const Terrain& other) {
  if (&one == &other) return true;
  if (one.bounds().min != other.bounds().min || one.bounds().max != other.bounds().max)
    return false;
  const Survey first = one.survey();
  const Survey second = other.survey();
  if (first.level_hash != second.level_hash) return false;
  if (first.tiles && second.tiles)
    return first.tiles->tile_m == second.tiles->tile_m && first.tiles->tiles == second.tiles->tiles;
  return std::ranges::equal(first.polygons, second.polygons, [](const auto& a, const auto& b) {
    return a.corners == b.corners && a.areas.bits == b.areas.bits;
  });
}

// Visits the new cells that cover an old one.
void for_cells_over(const Handover& handover, CellKey cell, auto&& visit) {
  const MapRef map = handover.map_here(cell.map);
  if (!map) return;
  const Atlas& atlas = handover.next.now.world.atlas;
  const float was_m = handover.old.now.world.atlas.maps[cell.map].cell_m;
  const float inset_m = std::min(was_m, atlas.maps[map].cell_m) / 16;
  const Vec3 corner = Vec3{cell.x, 0, cell.z} * was_m;
  for_cells_of(atlas, map, {corner + inset_m, corner + (was_m - inset_m)}, visit);
}

}  // namespace

MapRef Handover::map_here(MapRef old_map) const {
  const MapRef map = names.counterpart(old_map);
  return map && next.now.world.atlas.sector_of(map) == next.now.sector ? map : MapRef{};
}

bool Handover::is_edited(MapRef map) {
  const auto [known, is_new] = edited.try_emplace(map);
  if (is_new) {
    const MapDef& drawn = next.now.world.atlas.maps[map];
    const Catalog<MapDef>& before = old.now.world.atlas.maps;
    known->second = !is_same_ground(*before[before.find(drawn.name)].terrain, *drawn.terrain);
  }
  return known->second;
}

void carry_cells(Handover& handover) {
  SectorState& next = handover.next;
  for (const auto& near : handover.old.near_cells) {
    for_cells_over(handover, near.first, [&](CellKey cell) {
      next.near_cells[cell] = std::max(next.near_cells[cell], near.second);
    });
  }
  for (const auto& pin : handover.old.pins)
    for_cells_over(handover, pin.first, [&](CellKey cell) { next.pins[cell] = pin.second; });
  next.pinned = std::move(handover.old.pinned);
}

void find_footing(SectorState& state, Body& body) {
  const MapRef map = body.location.map;
  body.location.position = far::on_open_ground(state, body.location, body.kind);
  body.home = far::on_open_ground(state, {map, body.home}, body.kind);
  body.engagement.held_at = body.location.position;

  Motion& motion = body.motion;
  if (motion.path.empty()) return;
  const Path path = state.spaces[map].find_path(body.location.position, motion.path.front(),
                                                state.now.world.kinds[body.kind].areas);
  motion.path.assign(path.points.rbegin(), path.points.rend());
  motion.way.rough = 0;
  if (path.status != PathStatus::complete) motion.portal = {};
  // With no path, it would run straight ahead.
  if (motion.path.empty() && body.state == BodyState::moving) body.enter(BodyState::idle);
}

}  // namespace yonder::adoption
