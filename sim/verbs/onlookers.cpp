#include "sim/verbs/onlookers.h"

#include <algorithm>

#include "sim/core/lookahead.h"
#include "sim/state/standing.h"

namespace yonder::verbs {

Onlookers::Onlookers(SectorState& state) {
  for (const Struck& struck : state.events.struck) {
    const Body* target = state.bodies.find(struck.target);
    if (!target) continue;
    if (!struck.hostile && target->in_combat) enemies_.try_emplace(target->handle.slot);
    if (!target->alive() && target->spawn && state.now.world.spawns[target->spawn].linked)
      packs_.try_emplace(target->spawn.index);
  }
  if (enemies_.empty() && packs_.empty()) return;
  const auto enrol = [](auto& lists, std::uint32_t key, Body& body) {
    if (const auto list = lists.find(key); list != lists.end()) list->second.push_back(&body);
  };
  visit_with_lookahead(
      state.bodies,
      [&](Body& body) {
        if (!packs_.empty()) enrol(packs_, body.spawn.index, body);
        for (const Threat& threat : body.threat) enrol(enemies_, threat.who.slot, body);
      },
      [](const Body& body) { prefetch_heads(body, body.threat); },
      [](const Body& body) { prefetch_all(body.threat); });
}

std::vector<Body*> Onlookers::enemies_of(const Body& helped) const {
  std::vector<Body*> enemies = enemies_.at(helped.handle.slot);
  enemies.insert(enemies.end(), noted_.begin(), noted_.end());
  std::erase_if(enemies, [&](const Body* it) { return !threat_from(*it, helped.handle); });
  std::ranges::sort(enemies);
  enemies.erase(std::ranges::unique(enemies).begin(), enemies.end());
  return enemies;
}

std::span<Body* const> Onlookers::pack_of(const Body& victim) const {
  const auto pack = packs_.find(victim.spawn.index);
  return pack == packs_.end() ? std::span<Body* const>() : pack->second;
}

}  // namespace yonder::verbs
