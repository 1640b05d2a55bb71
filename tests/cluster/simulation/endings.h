// When a gateway may end the stream of a client that behaves.
#pragma once

#include <cstdint>

#include "server/gateway/connection.h"
#include "tests/cluster/simulation/scheduler.h"

namespace yonder::cluster {

struct StreamEnd {
  Ending ending = Ending::unavailable;
  bool welcomed = false;
  bool gateway_stopping = false;
  std::int64_t logins_since = 0;  // asked for, and not yet committed when the stream opened
  Time cut_off{};                 // for how long the gateway was lately frozen or partitioned
};

// How far back `cut_off` looks.
Time lately();

bool is_allowed(const StreamEnd& end);

}  // namespace yonder::cluster
