#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "sim/state/bodies.h"
#include "sim/state/world.h"

namespace yonder {

// Visits the bodies of each spawn that is wanted and has any, in the order of spawns and then of
// bodies. The visitor may neither add nor remove one.
void for_each_spawn_in(const World& world, Bodies& bodies, const auto& is_wanted, auto&& visit) {
  std::vector<std::uint64_t> keys;
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    const SpawnRef spawn = bodies[index].spawn;
    if (spawn && std::invoke(is_wanted, world.spawns[spawn]))
      keys.push_back(std::uint64_t{spawn.index} << 32 | index);
  }
  std::ranges::sort(keys);
  std::vector<Body*> mates;
  for (std::size_t at = 0; at < keys.size(); ++at) {
    mates.push_back(&bodies[static_cast<std::uint32_t>(keys[at])]);
    if (at + 1 < keys.size() && keys[at + 1] >> 32 == keys[at] >> 32) continue;
    visit(std::span<Body* const>(mates));
    mates.clear();
  }
}

}  // namespace yonder
