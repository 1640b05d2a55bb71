#include "sim/inspect/admission_violations.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/far/queue.h"

namespace yonder::inspect {

std::vector<std::string> admission_violations(const SectorState& state) {
  std::vector<std::string> found;
  std::vector<std::pair<GameTime, RecordId>> turns;
  for (const PlayerRecord& player : state.records.all<PlayerRecord>()) {
    const bool has_body = state.bodies.find(player.id) != nullptr;
    if (player.online && !has_body)
      found.push_back(fmt::format("{} is online and has no body", player.id.value));
    if (player.queued_at == never) continue;
    if (has_body) found.push_back(fmt::format("{} is queued and has a body", player.id.value));
    turns.emplace_back(player.queued_at, player.id);
  }
  std::ranges::sort(turns);
  const auto is_it = [](const auto& turn, const Waiter& it) { return turn.second == it.player; };
  const std::string& sector = state.now.world.atlas.sectors[state.now.sector].name;
  if (!std::ranges::equal(turns, state.admissions.queue, is_it))
    found.push_back(fmt::format("the queue for {} is not that of its records", sector));
  if (far::free_seats(state) < 0) found.push_back(fmt::format("{} is over its cap", sector));
  return found;
}

}  // namespace yonder::inspect
