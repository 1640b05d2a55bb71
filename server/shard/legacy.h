#pragma once

#include <memory>
#include <optional>

#include "server/shard/debugging.h"
#include "server/shard/recorder.h"
#include "sim/sector/sector.h"

namespace yonder {

// What a host that has stopped leaves to the next host of its sector on the same shard. It is good
// only for the very next epoch, since nobody else can have run the sector in between.
struct Legacy {
  std::int64_t epoch = 0;
  std::shared_ptr<const World> world;  // that `sector` runs on
  std::unique_ptr<Sector> sector;      // null when the sector is to begin from its records alone
  std::optional<Hold> hold;
  std::shared_ptr<Recorder> recorder;  // may be null
};

}  // namespace yonder
