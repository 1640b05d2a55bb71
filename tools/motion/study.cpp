#include "tools/motion/study.h"

#include <algorithm>

namespace yonder::motion {

std::size_t Study::outliers() const {
  return std::ranges::count_if(kinds, [](const Handling& it) { return !it.flags.empty(); });
}

std::size_t Study::failed_patrols() const {
  return std::ranges::count_if(patrols, [](const PatrolTrial& it) { return !it.flags.empty(); });
}

Study study(const World& world) {
  Study found{.patrols = try_patrols(world)};
  for (const KindRef kind : world.kinds.refs())
    found.kinds.push_back(measure_handling(world, kind));
  flag_outliers(found.kinds);
  for (const SkillDef& skill : world.skills)
    if (skill.sweep) found.attacks.push_back({skill.name, skill.range_m, *skill.sweep});
  return found;
}

}  // namespace yonder::motion
