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
    CellKey cell;
    std::uint32_t revision = 0;  // of its record, when what it wears was last read
    Appearance appearance;
  };

  class Cells;

  void describe_bodies(const SectorState& state, Cells& cells);
  void describe_containers(const SectorState& state, Cells& cells);

  std::map<RecordId, CellKey> containers_;
  // Both by slot. The handles stand apart, so that finding who has gone reads little.
  std::vector<BodyHandle> handles_;
  std::vector<Published> published_;
};

}  // namespace yonder::inspect
