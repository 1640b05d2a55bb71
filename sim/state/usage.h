// How often a player has done what has a limit. It is kept in their record, so that neither a gate
// nor a login is a fresh start.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/player_definitions.h"

namespace yonder {

struct Usage {
  std::string name;  // such as "chat:say"
  std::int64_t count = 0;
  // Each use puts this forward, and none is allowed while it is a whole burst ahead of the
  // calendar.
  GameTime paid_until;

  static void fields(auto& self, auto& field) {
    field("name", self.name);
    field("count", self.count);
    field("paid_until", self.paid_until);
  }
};

// A blank one for what was never used.
Usage usage_of(std::span<const Usage> all, std::string_view name);
bool allows(const RateLimit& limit, const Usage& usage, GameTime now);
void count_use(std::vector<Usage>& all, std::string_view name, const RateLimit& limit,
               GameTime now);

}  // namespace yonder
