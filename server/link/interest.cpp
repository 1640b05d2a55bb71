#include "server/link/interest.h"

#include <algorithm>
#include <set>
#include <utility>

namespace yonder::link {
namespace {

// The lowest cell and the highest.
std::pair<CellKey, CellKey> corners_around(const Atlas& atlas, Location eye) {
  const MapDef& map = atlas.maps[eye.map];
  const Box bounds = map.terrain->bounds();
  const float reach_m = map.view_m * interest_reach;
  return {cell_at(atlas, {eye.map, bounds.nearest_to(eye.position - reach_m)}),
          cell_at(atlas, {eye.map, bounds.nearest_to(eye.position + reach_m)})};
}

}  // namespace

Interest::Shift Interest::update(const Atlas& atlas, std::span<const PlayerStatus> followed,
                                 Tick now, std::uint64_t fresh_starts) {
  // A crowd has few different views.
  std::set<std::pair<CellKey, CellKey>> views;
  for (const PlayerStatus& status : followed) views.insert(corners_around(atlas, status.location));

  Shift shift;
  if (std::exchange(fresh_starts_, fresh_starts) != fresh_starts)
    for (const auto& [cell, wanted_at] : std::exchange(wanted_at_, {}))
      shift.forgotten.push_back(cell);
  for (const auto& [low, high] : views)
    for (CellKey cell = low; cell.x <= high.x; ++cell.x)
      for (cell.z = low.z; cell.z <= high.z; ++cell.z)
        if (wanted_at_.insert_or_assign(cell, now).second) shift.gained.push_back(cell);
  std::ranges::sort(shift.gained);

  std::erase_if(wanted_at_, [&](const auto& entry) {
    if (now - entry.second <= interest_lingers_ticks) return false;
    shift.forgotten.push_back(entry.first);
    return true;
  });
  return shift;
}

}  // namespace yonder::link
