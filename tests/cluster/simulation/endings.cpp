#include "tests/cluster/simulation/endings.h"

#include "sim/state/commands.h"

namespace yonder::cluster {
namespace {

constexpr std::chrono::seconds grace{player_grace_ticks / ticks_per_second};

}  // namespace

Time lately() {
  return 2 * grace;
}

bool is_allowed(const StreamEnd& end) {
  switch (end.ending) {
    // One login is its own.
    case Ending::taken_over: return end.logins_since >= 2;
    // The other half of the grace period is for keep-alives to fall due and links to be made again.
    case Ending::unavailable:
      return !end.welcomed || end.gateway_stopping || end.cut_off >= grace / 2;
    default: return false;
  }
}

}  // namespace yonder::cluster
