// Holding a sector still, and stepping it. A hold always ends: by its time, by a release, or when
// the sector is loaded again.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/runtime/runtime.h"

namespace yonder {

struct Hold {
  std::string reason;  // for operators
  Instant until;
  std::int32_t steps = 0;  // ticks that it may still run
};

class Debugging {
 public:
  virtual ~Debugging() = default;

  virtual const std::optional<Hold>& hold() const = 0;
  // Nothing releases it. From a lookout, it takes effect before the next tick.
  virtual void set_hold(std::optional<Hold> hold) = 0;
};

}  // namespace yonder
