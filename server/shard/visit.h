// An operator's way into a running sector. All of it happens on the sector's lane, between two
// ticks, so it must be quick, and it must change the world only by mail.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "persistence/store.h"
#include "server/shard/debugging.h"
#include "server/shard/meters.h"
#include "sim/sector/sector.h"

namespace yonder {

class Visit;

// Stays with a sector for one epoch, and sees every tick of it.
class Lookout {
 public:
  virtual ~Lookout() = default;

  virtual void ticked(Visit& visit, const Outputs& outputs) = 0;
};

// One of each sort, for a sector that has just loaded.
using MakeLookouts = std::function<std::vector<std::unique_ptr<Lookout>>()>;

// Of a sector's latest ticks.
struct TickFigures {
  std::int32_t ticks = 0;  // how many these are of
  PhaseTimes mean{};
  PhaseTimes longest{};
  Instant::duration longest_tick{};
  // Of the latest commit, or of the one under way if that has taken longer already.
  Instant::duration commit_lag{};
};

// What a sector found in the database, and could not run as it is.
struct Leftovers {
  std::string table;
  std::string why;
  bool mended = false;  // and so run; otherwise they are kept untouched
  std::vector<RecordId> records;
};

class Visit {
 public:
  virtual ~Visit() = default;

  // Not const, for the sake of tracing.
  virtual Sector& sector() = 0;
  virtual const Lease& lease() const = 0;
  virtual Instant now() const = 0;
  // The calendar's time. That of a sector which sleeps, or is held, is behind it.
  virtual GameTime calendar_time() const = 0;
  virtual TickFigures figures() const = 0;
  virtual std::span<const Leftovers> leftovers() const = 0;
  virtual Debugging& debugging() = 0;

  template <class Sort>
  Sort& lookout() {
    for (const std::unique_ptr<Lookout>& one : lookouts())
      if (auto* found = dynamic_cast<Sort*>(one.get())) return *found;
    throw std::logic_error("the sector has no such lookout");
  }

 private:
  virtual std::span<const std::unique_ptr<Lookout>> lookouts() const = 0;
};

// Called exactly once, with null when the sector does not run here. It must not throw.
using Visitor = std::function<void(Visit*)>;

}  // namespace yonder
