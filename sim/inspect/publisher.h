#pragma once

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

  std::vector<Published> by_slot_;
};

}  // namespace yonder::inspect
