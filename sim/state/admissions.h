// Who may come into a sector that has a cap on its players, and who must wait.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "sim/core/time.h"
#include "sim/space/atlas.h"

namespace yonder {

// A player whose record has a `queued_at`.
struct Waiter {
  RecordId player;
  Tick last_heard = 0;

  static void fields(auto& self, auto& field) {
    field("player", self.player);
    field("last_heard", self.last_heard);
  }
};

struct Admissions {
  std::deque<Waiter> queue;             // the next to come in is first
  std::vector<SectorRef> full_sectors;  // the others, as the inputs last had it

  static void fields(auto& self, auto& field) {
    field("queue", self.queue);
    field("full_sectors", self.full_sectors);
  }
};

}  // namespace yonder
