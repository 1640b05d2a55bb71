#pragma once

#include <optional>

#include "persistence/store.h"
#include "server/runtime/runtime.h"

namespace yonder {

// Decides when another shard counts as gone. No timestamp of the other's is trusted: this process
// must itself see the pulse stand still for a full lease, with the database answering throughout.
class LeaseWatch {
 public:
  bool has_stalled(const Pulse& pulse, Instant now) {
    if (pulse != pulse_ || now - last_look_ > lease_duration / 2) since_ = now;
    pulse_ = pulse;
    last_look_ = now;
    return now - since_ >= lease_duration;
  }

  // While the database was away, the other could not beat either.
  void lose_sight() { pulse_.reset(); }

 private:
  std::optional<Pulse> pulse_;
  Instant since_;
  Instant last_look_;
};

}  // namespace yonder
