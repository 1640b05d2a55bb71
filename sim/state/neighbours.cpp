#include "sim/state/neighbours.h"

#include <algorithm>

#include "sim/core/lookahead.h"
#include "sim/state/standing.h"

namespace yonder {
namespace {

Marks marks_of(const World& world, const Body& body) {
  const bool is_banded = body.vitals.summoner || (body.spawn && world.spawns[body.spawn].linked);
  return mark::of(faction_of(world, body)) | (is_wanted(body) ? mark::wanted : 0) |
         (is_banded ? mark::banded : 0);
}

}  // namespace

void Neighbours::rebuild(const World& world, const Bodies& bodies) {
  // Cells keep their memory from tick to tick, until most of them have been left.
  const auto is_left = [](const Cell& cell) { return cell.pins.empty(); };
  if (2 * std::ranges::count_if(cells_, is_left) > std::ssize(cells_)) {
    cells_.clear();
    numbers_.clear();
  }
  for (Cell& cell : cells_) {
    cell.marks = 0;
    cell.pins.clear();
  }
  last_cells_.resize(bodies.size());
  std::size_t index = 0;
  const auto pin = [&](const Body& body) {
    Cell& cell = cell_for(index++, cell_at(world.atlas, body.location));
    const Marks marks = marks_of(world, body);
    cell.marks |= marks;
    cell.pins.push_back({body.location.position, marks, body.handle});
  };
  visit_with_lookahead(
      bodies, pin, [](const Body& body) { prefetch_heads(body, body.engagement, body.vitals); });
}

Neighbours::Cell& Neighbours::cell_for(std::size_t body, CellKey key) {
  std::uint32_t& number = last_cells_[body];
  if (number < cells_.size() && cells_[number].key == key) return cells_[number];
  const auto [entry, is_new] = numbers_.try_emplace(key, cells_.size());
  if (is_new) cells_.push_back({key});
  number = entry->second;
  return cells_[number];
}

}  // namespace yonder
