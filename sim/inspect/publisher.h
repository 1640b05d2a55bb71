#pragma once

#include <map>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::inspect {

// Remembers what gateways were last told of each body, and describes what has changed since: once
// for each cell, however many players watch it.
class Publisher {
 public:
  void describe(const SectorState& state, Frame& frame);

 private:
  struct Published {
    BodyHandle handle;
    CellKey cell;
    Appearance appearance;
  };

  using Cells = std::map<CellKey, CellChanges>;

  void describe_bodies(const SectorState& state, Cells& cells, Frame& frame);
  void describe_containers(const SectorState& state, Cells& cells);

  std::map<RecordId, CellKey> containers_;
  std::vector<Published> by_slot_;
};

}  // namespace yonder::inspect
