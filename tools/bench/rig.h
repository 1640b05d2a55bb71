// One sector, with all that a shard does for it on the tick's thread: the step, the journal, the
// encoding for a gateway that follows every player, and collecting each commit.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "server/link/shares.h"
#include "sim/inspect/journal.h"
#include "sim/sector/sector.h"
#include "tools/bench/measure.h"

namespace yonder::bench {

// What some ticks came to.
struct Takings {
  std::vector<double> ticks_ms;
  std::array<double, tick_phase_names.size()> phases_ns{};
  double link_ns = 0;
  // Sums over the ticks.
  double bodies = 0;  // living
  double fighting = 0;
  double walking = 0;  // and not fighting
  double waiting = 0;  // for a budget to search with
  double looks = 0;
  double blows = 0;
  double paths = 0;
  double deaths = 0;
  double lines = 0;
  double link_bytes = 0;

  double ticks() const { return static_cast<double>(ticks_ms.size()); }
  double per_second(double count) const { return count * ticks_per_second / ticks(); }
  double tick_ms_at(double percentile) const;
};

class Rig {
 public:
  Rig(std::shared_ptr<const World> world, const std::vector<Location>& players);
  ~Rig();

  const SectorState& state() const { return sector_.state(); }
  const std::vector<RecordId>& players() const { return players_; }

  // These go into the next tick.
  void command(RecordId player, command::Action action);
  void mail(RecordId to, Message message);

  // Returns its nanoseconds.
  double tick();

  // Adds the figures that every workload on a rig has, and any content's fault.
  void account(Report& report) const;

  Takings takings;

 private:
  class Drain;

  void keep_players_in();
  void count(const Frame& frame, const Changes& changes);

  std::shared_ptr<const World> world_;
  std::vector<RecordId> players_;
  Sector sector_;
  inspect::Journal journal_;
  link::Shares shares_{*world_};
  link::Listener gateway_;
  Inputs inputs_;
  MailId last_mail_ = 0;
  std::vector<std::string> reports_;
};

}  // namespace yonder::bench
