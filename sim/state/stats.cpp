#include "sim/state/stats.h"

#include <algorithm>

#include "sim/state/world.h"

namespace yonder {

Stats stats_of(const World& world, KindRef kind, std::int32_t level,
               std::span<const Modifier> modifiers) {
  constexpr float most = 1e9F;
  constexpr float most_times = 10;
  const Prowess& prowess = world.kinds[kind].prowess;
  Stats stats = prowess.stats;
  std::array<float, max_stats> fractions{};
  for (std::size_t index = 0; index < max_stats; ++index)
    stats.values.at(index) +=
        prowess.per_level.values.at(index) * static_cast<float>(level - prowess.level);
  for (const Modifier& modifier : modifiers) {
    stats[modifier.stat] += modifier.add;
    fractions.at(modifier.stat.index) += modifier.fraction;
  }
  for (std::size_t index = 0; index < max_stats; ++index)
    stats.values.at(index) =
        std::clamp(stats.values.at(index) * std::max(0.0F, 1 + fractions.at(index)), -most, most);
  stats[stat::health] = std::max(stats[stat::health], 1.0F);
  stats[stat::energy] = std::max(stats[stat::energy], 0.0F);
  stats[stat::shield] = std::max(stats[stat::shield], 0.0F);
  stats[stat::speed] = std::clamp(stats[stat::speed], 0.0F, most_times);
  stats[stat::haste] = std::clamp(stats[stat::haste], 1 / most_times, most_times);
  return stats;
}

}  // namespace yonder
