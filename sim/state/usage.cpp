#include "sim/state/usage.h"

#include <algorithm>

namespace yonder {

Usage usage_of(std::span<const Usage> all, std::string_view name) {
  const auto found = std::ranges::find(all, name, &Usage::name);
  return found == all.end() ? Usage{} : *found;
}

bool allows(const RateLimit& limit, const Usage& usage, GameTime now) {
  return limit.burst > 0 && usage.paid_until <= now + (limit.burst - 1) * limit.every;
}

void count_use(std::vector<Usage>& all, std::string_view name, const RateLimit& limit,
               GameTime now) {
  const auto found = std::ranges::find(all, name, &Usage::name);
  Usage& usage = found == all.end() ? all.emplace_back(Usage{.name = std::string(name)}) : *found;
  ++usage.count;
  usage.paid_until = std::max(usage.paid_until, now) + limit.every;
}

}  // namespace yonder
