// The signals that end a server: those that ask, and those that a fault raises.
#pragma once

#include <csignal>

#include "persistence/registry.h"

namespace yonder {

// Blocks the signals that ask for a stop, in this thread and all that it starts, so that they are
// taken only where `wait` is called.
class StopSignals {
 public:
  StopSignals();

  // Briefly. Says whether one came.
  bool wait() const;

 private:
  sigset_t signals_{};
};

// From now on, a thread that crashes while it works for a sector first waits up to two seconds for
// `blame_crash`. Without that, the sector would go on to crash every shard that took it.
void hold_crashes();
// To be called often, from a thread that works for no sector.
void blame_crash(Registry& registry);

}  // namespace yonder
