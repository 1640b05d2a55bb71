// Holding a sector still, stepping it and recording it. A hold always ends: by its time, by a
// release, or when the sector leaves the shard.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "server/runtime/runtime.h"

namespace yonder {

class Recorder;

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

  // The sector's own; null when it has none.
  virtual const Recorder* recorder() const = 0;
  // A recording begins from the records alone, so the sector is loaded again. Null ends one.
  virtual void set_recorder(std::shared_ptr<Recorder> recorder) = 0;
};

}  // namespace yonder
