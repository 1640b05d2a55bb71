#pragma once

#include <cstdint>

namespace yonder {

// How a sector is coping. Whoever steps it measures the ticks and chooses, and the choice is an
// input, so that a replay needs no clock.
struct Tempo {
  bool thrifty = false;        // bodies that matter to nobody think less often
  std::int32_t percent = 100;  // of the full tick rate

  bool operator==(const Tempo&) const = default;
  static void fields(auto& self, auto& field) {
    field("thrifty", self.thrifty);
    field("percent", self.percent);
  }
};

}  // namespace yonder
