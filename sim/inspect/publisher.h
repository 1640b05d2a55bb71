#pragma once

#include <map>
#include <span>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::inspect {

// Remembers what gateways were last told of each body, and describes what has changed since: once
// for each cell, however many players watch it.
class Publisher {
 public:
  void describe(const SectorState& state, Frame& frame);
  // For a gateway that begins to watch these cells. Those with nothing in them are left out.
  std::vector<CellChanges> portray(const SectorState& state, std::span<const CellKey> wanted) const;

 private:
  struct Published {
    BodyHandle handle;
    CellKey cell;
    Appearance appearance;
  };

  using Cells = std::map<CellKey, CellChanges>;

  static std::vector<CellChanges> listed(Cells cells);
  void describe_bodies(const SectorState& state, Cells& cells, Frame& frame);
  void describe_containers(const SectorState& state, Cells& cells);

  std::map<RecordId, CellKey> containers_;
  std::vector<Published> by_slot_;
};

}  // namespace yonder::inspect
