#pragma once

#include <algorithm>
#include <chrono>

#include "server/shard/visit.h"
#include "sim/inspect/journal.h"

namespace yonder::admin {

// What a sector keeps for those who watch it.
class Chronicle : public Lookout {
 public:
  void ticked(Visit& visit, const Outputs& outputs) override {
    const SectorState& state = visit.sector().state();
    journal.read_tick(state, state.changes, outputs.frame, outputs.reports);
    asleep = !outputs.awake;
  }

  // However many watch its maps, they get a tenth of its time, and may run a little ahead of that.
  bool has_time_for_maps(Instant now) const {
    return maps_paid_until_ < now + std::chrono::milliseconds(500);
  }
  void charge_for_map(Instant began, Instant ended) {
    maps_paid_until_ = std::max(maps_paid_until_, began) + 10 * (ended - began);
  }

  inspect::Journal journal;
  bool asleep = false;

 private:
  Instant maps_paid_until_;
};

}  // namespace yonder::admin
