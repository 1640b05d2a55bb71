// What a shard measures as it goes. Sectors call from their own threads, at once, so a meter must
// be quick and take no lock for long.
#pragma once

#include <array>
#include <cstddef>
#include <string>

#include "server/runtime/runtime.h"
#include "sim/sector/phases.h"

namespace yonder {

struct SectorState;

// By the wall clock. The frame's phase includes handing it to the gateways.
using PhaseTimes = std::array<Instant::duration, tick_phase_names.size()>;

// Of one sector, for as long as it runs here in one epoch. It is called on the sector's lane.
class SectorMeter {
 public:
  virtual ~SectorMeter() = default;

  virtual void ticked(const SectorState& state, const PhaseTimes& times) = 0;
  // `lag` is from when the commit's changes were taken until it was stored.
  virtual void committed(Instant::duration lag, std::size_t changes) = 0;
};

class Meters {
 public:
  virtual ~Meters() = default;

  virtual std::unique_ptr<SectorMeter> open(const std::string& sector) = 0;
};

}  // namespace yonder
