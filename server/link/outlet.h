// All the gateways of a cluster as a shard sees them, and what they tell it.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "server/link/link.h"

namespace yonder {

class Sector;

// Takes the news of one sector for one epoch. It is called on the sector's lane alone, and its last
// call reports the sector as moving or lost.
class Outlet {
 public:
  virtual ~Outlet() = default;

  // After every tick, even with an empty frame. `sector` is as that tick left it.
  virtual void publish(Frame frame, const Sector& sector) = 0;
  // After each commit that has any. The first has every character who is logged in.
  virtual void confirm(Confirmations confirmations) = 0;
  virtual void report(SectorCondition condition) = 0;
};

// Any thread may call these two.
class Outlets {
 public:
  virtual ~Outlets() = default;

  virtual std::unique_ptr<Outlet> open(SectorRef sector, std::int64_t epoch) = 0;
};

class Inlet {
 public:
  virtual ~Inlet() = default;

  // They are dropped unless the sector runs here in that epoch.
  virtual void submit(SectorRef sector, std::int64_t epoch, std::vector<Command> commands) = 0;
};

}  // namespace yonder
