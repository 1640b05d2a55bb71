// Which of a sector's brains are traced. A trace lasts only while somebody keeps asking for it.
#pragma once

#include <cstddef>
#include <vector>

#include "server/shard/visit.h"

namespace yonder::admin {

constexpr std::size_t max_traced = 32;
// In ticks, so that holding a sector still lapses nothing.
constexpr Tick trace_lasts_ticks = 30 * ticks_per_second;

class Tracing : public Lookout {
 public:
  // Starts a trace, or renews it. With too many, the one that was asked for longest ago ends.
  void keep(Visit& visit, RecordId who);
  void ticked(Visit& visit, const Outputs& outputs) override;

 private:
  struct Asked {
    RecordId who;
    Tick at = 0;
  };

  void end_inherited(Sector& sector);

  std::vector<Asked> asked_;  // the stalest first
  bool begun_ = false;
};

}  // namespace yonder::admin
