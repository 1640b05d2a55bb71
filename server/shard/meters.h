// What a shard measures as it goes. Sectors call from their own threads, at once, so a meter must
// be quick and take no lock for long.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "server/runtime/runtime.h"
#include "sim/inspect/census.h"
#include "sim/sector/phases.h"

namespace yonder {

// By the wall clock. The frame's phase includes handing it to the gateways.
using PhaseTimes = std::array<Instant::duration, tick_phase_names.size()>;

// Of one sector, from its taking until it stops or is lost. It is called on the sector's lane.
class SectorMeter {
 public:
  virtual ~SectorMeter() = default;

  // Before its first tick.
  virtual void loaded(const SectorState& state) = 0;
  virtual void ticked(const SectorState& state, const PhaseTimes& times, const Census& census,
                      bool awake) = 0;
  // The changes of a commit have been taken from `state`; and then that commit is stored.
  virtual void committing(const SectorState& state, std::size_t changes) = 0;
  virtual void committed() = 0;
  // For want of a commit; and by an operator.
  virtual void paused(bool is_paused) = 0;
  virtual void held(bool is_held) = 0;
};

enum class LeaseChange : std::uint8_t {
  taken,     // it was free, or was handed to this shard
  seized,    // from a shard that had stalled
  released,  // with everything committed
  fenced,    // another shard has taken it
  broken,    // by the sector's own doing
};

// Any thread may call.
class Meters {
 public:
  virtual ~Meters() = default;

  virtual std::unique_ptr<SectorMeter> open(const std::string& sector) = 0;
  virtual void count(LeaseChange change) = 0;
  // A heartbeat is stored, and the shard is of that generation.
  virtual void beat(std::int64_t generation) = 0;
};

}  // namespace yonder
