#pragma once

#include <cstdint>

#include "sim/core/time.h"

namespace yonder::scenario {

// Which call of a handler a wait or a subscription comes from. It matters when the script changes.
struct Lineage {
  std::int64_t call = 0;  // counted in its troupe
  bool is_start = false;  // the call was to `started`
  Tick retires_at = 0;    // zero unless the handler's code has been replaced
};

}  // namespace yonder::scenario
