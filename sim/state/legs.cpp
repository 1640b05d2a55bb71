#include "sim/state/legs.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "sim/state/growth.h"

namespace yonder {
namespace {

// How far from its point, along either axis, anyone's end may be.
float spread_m(const LegEnd& end) {
  if (!end.spots) return 0;
  float most_m = 0;
  for (const Vec3 point : std::span(end.spots->points).first(end.spots->fringe.first))
    most_m = std::max({most_m, std::abs(point.x - end.point.x), std::abs(point.z - end.point.z)});
  return most_m;
}

// Every cell in which a walker may be, and whether they may be there once they have arrived.
std::map<CellKey, bool> cells_of(const Atlas& atlas, const SharedLeg& leg) {
  std::map<CellKey, bool> cells;
  if (leg.fit == SharedLeg::Fit::too_tight) return cells;
  const float stride_m = atlas.maps[leg.map].cell_m / 4;
  const float from_m = spread_m(leg.from);
  const float to_m = spread_m(leg.to);
  for (std::size_t at = 0; at <= leg.corners.size(); ++at) {
    const bool is_last = at == leg.corners.size();
    const Vec3 start = at == 0 ? leg.from.point : leg.corners[at - 1];
    const Vec3 way = (is_last ? leg.to.point : leg.corners[at]) - start;
    const int strides = static_cast<int>(glm::length(way) / stride_m) + 1;
    const float width_m = std::max(at == 0 ? from_m : 0, is_last ? to_m : 0) +
                          glm::length(way) / static_cast<float>(strides) / 2;
    for (int stride = 0; stride <= strides; ++stride) {
      const Vec3 point = start + way * (static_cast<float>(stride) / static_cast<float>(strides));
      for_cells_around(atlas, {leg.map, point}, width_m,
                       [&](CellKey cell) { cells[cell] = false; });
    }
  }
  const auto end_in = [&](CellKey cell) { cells[cell] = true; };
  end_in(cell_at(atlas, {leg.map, leg.to.point}));
  if (leg.to.spots) for_cells_around(atlas, {leg.map, leg.to.point}, to_m, end_in);
  return cells;
}

}  // namespace

LegRef Legs::find(std::uint64_t key, LegRef guess) const {
  if (guess && legs_[guess.index].key == key && legs_[guess.index].map) return guess;
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? LegRef{} : found->second;
}

LegRef Legs::add(SharedLeg leg) {
  if (free_.empty()) {
    free_.push_back({static_cast<std::uint32_t>(legs_.size())});
    make_room(legs_);
    legs_.emplace_back();
  }
  const LegRef ref = free_.back();
  free_.pop_back();
  by_key_[leg.key] = ref;
  for (const auto& [cell, ends_here] : cells_of(*atlas_, leg))
    by_cell_[cell].push_back({ref, ends_here});
  legs_[ref.index] = std::move(leg);
  return ref;
}

void Legs::remove(LegRef ref) {
  for (const auto& [cell, ends_here] : cells_of(*atlas_, legs_[ref.index]))
    std::erase_if(by_cell_[cell], [&](const Passage& passage) { return passage.leg == ref; });
  release(ref);
}

void Legs::release(LegRef ref) {
  const SharedLeg leg = std::exchange(legs_[ref.index], {});
  require(leg.newest == nobody, "nobody is on a leg that goes");
  by_key_.erase(leg.key);
  free_.push_back(ref);
}

void Legs::sweep() {
  for (std::uint32_t index = 0; index < legs_.size(); ++index)
    if (legs_[index].map && legs_[index].newest == nobody) release({index});
  for (auto& [cell, passages] : by_cell_)
    std::erase_if(passages, [&](const Passage& passage) { return !legs_[passage.leg.index].map; });
}

std::span<const Legs::Passage> Legs::through(CellKey cell) const {
  const auto found = by_cell_.find(cell);
  if (found == by_cell_.end()) return {};
  return found->second;
}

}  // namespace yonder
