// Which cells are near, and which far records are in each, for waking.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/core/ids.h"
#include "sim/core/time.h"
#include "sim/state/cell_key.h"

namespace yonder {

// Each near cell, and the tick at which it may sleep.
using NearCells = std::map<CellKey, Tick>;

// By its map's name, so that it holds across a change of content.
struct NamedCell {
  std::string map;
  std::int32_t x = 0;
  std::int32_t z = 0;

  auto operator<=>(const NamedCell&) const = default;
};

// Those that operators keep near, and until when. They are not stored.
using PinnedCells = std::map<NamedCell, GameTime>;

// Monsters that have no body, by the cells in which they may be before their next due event.
class Residents {
 public:
  void place(RecordId id, std::vector<CellKey> cells);
  void remove(RecordId id);
  // In the order in which they were placed.
  std::span<const RecordId> in(CellKey cell) const;

 private:
  absl::flat_hash_map<CellKey, std::vector<RecordId>> by_cell_;
  absl::flat_hash_map<RecordId, std::vector<CellKey>> by_record_;
};

}  // namespace yonder
