// A real shard, on the server's threads and a private PostgreSQL, with two sectors alike. A player
// keeps the whole of each near, and of its monsters a quarter fight and the rest wander.
#pragma once

#include <cstdint>
#include <memory>

#include "sim/core/time.h"

namespace yonder::bench::serving {

// Summed over the sectors that ran.
struct Toil {
  double bodies_per_s = 0;          // each counted once for each tick
  double bodies_per_ticking_s = 0;  // with the time between ticks left out
  std::int64_t fewest_strikes = 0;  // of one sector
  std::int32_t highest_tempo_percent = 0;
};

class BusyShard {
 public:
  // Returns once every body is awake. This and `run` throw when a sector does not get on.
  explicit BusyShard(int bodies);
  ~BusyShard();

  // With one sector, the other is held still. It counts `ticks` of each, after as many again in
  // which their tempo settles.
  Toil run(int sectors, Tick ticks);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace yonder::bench::serving
