#include "sim/far/levels.h"

#include <algorithm>
#include <cmath>

#include "sim/combat/vitals.h"
#include "sim/far/presence.h"
#include "sim/state/receipts.h"

namespace yonder::far {
namespace {

std::int32_t level_for(const std::vector<std::int64_t>& curve, std::int64_t experience) {
  return 1 + static_cast<std::int32_t>(std::ranges::upper_bound(curve, experience) - curve.begin());
}

void raise_level(SectorState& state, PlayerRecord& player, std::int32_t level) {
  Body* body = state.bodies.find(player.id);
  // Healing so far was at the old level's rate.
  if (!body) player.health = health_of(state, player.id, state.now.time);
  player.level = level;
  if (!body) return;
  const float full_before = body->full_health();
  body->vitals.level = level;
  combat::refresh(state.now.world, *body);
  if (!body->alive()) return;
  body->health.points += std::max(0.0F, body->full_health() - full_before);
  save(state, *body);
}

void tell(SectorState& state, PlayerRecord& player, std::int64_t change, std::string reason) {
  receipts::issue(state.changes, player, state.now.time,
                  receipt::Experience{std::move(reason), change, player.experience, player.level});
}

}  // namespace

void gain_experience(SectorState& state, RecordId player, std::int64_t amount,
                     const std::string& reason) {
  const auto& before = state.records.get<PlayerRecord>(player);
  const std::int64_t gain = std::min(amount, max_experience - before.experience);
  if (gain <= 0 || before.deleted) return;
  auto& record = state.records.change<PlayerRecord>(player);
  record.experience += gain;
  const std::int32_t level = level_for(state.now.world.players.experience, record.experience);
  if (level > record.level) raise_level(state, record, level);
  tell(state, record, gain, reason);
}

void pay_for_death(SectorState& state, const Death& death) {
  const PlayerRules& rules = state.now.world.players;
  auto& player = state.records.change<PlayerRecord>(death.victim);
  if (player.level < 1 || player.level > std::ssize(rules.experience)) return;
  const std::int64_t floor = player.level == 1 ? 0 : rules.experience[player.level - 2];
  const auto step = static_cast<double>(rules.experience[player.level - 1] - floor);
  const std::int64_t loss =
      std::min<std::int64_t>(std::llround(step * rules.death_costs), player.experience - floor);
  if (loss <= 0) return;
  player.experience -= loss;
  tell(state, player, -loss, "death");
}

}  // namespace yonder::far
