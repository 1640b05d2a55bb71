#include "sim/state/cells.h"

namespace yonder {

void Residents::place(RecordId id, std::vector<CellKey> cells) {
  remove(id);
  for (const CellKey cell : cells) by_cell_[cell].push_back(id);
  by_record_[id] = std::move(cells);
}

void Residents::remove(RecordId id) {
  const auto found = by_record_.find(id);
  if (found == by_record_.end()) return;
  for (const CellKey cell : found->second) std::erase(by_cell_[cell], id);
  by_record_.erase(found);
}

std::span<const RecordId> Residents::in(CellKey cell) const {
  const auto found = by_cell_.find(cell);
  if (found == by_cell_.end()) return {};
  return found->second;
}

}  // namespace yonder
