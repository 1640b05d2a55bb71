#include "sim/far/queue.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace yonder::far {
namespace {

// A traveller counts as having waited since long before the calendar began.
constexpr GameSpan head_start{1'000'000'000'000'000};

auto rank_in(const SectorState& state) {
  return [&state](const Waiter& waiter) {
    return std::pair(state.records.get<PlayerRecord>(waiter.player).queued_at, waiter.player);
  };
}

// At `earliest`, or just behind the last of those whose turns come before `bound`.
GameTime next_turn(const SectorState& state, GameTime earliest, GameTime bound) {
  const std::deque<Waiter>& queue = state.admissions.queue;
  const auto rank = rank_in(state);
  const auto behind = std::ranges::lower_bound(queue, std::pair(bound, RecordId{}), {}, rank);
  if (behind == queue.begin()) return earliest;
  return std::max(earliest, rank(*std::prev(behind)).first + GameSpan{1});
}

}  // namespace

std::int32_t free_seats(const SectorState& state) {
  const auto taken = std::ranges::count_if(state.bodies, std::mem_fn(&Body::is_player));
  return state.now.world.players.cap_of(state.now.sector) - static_cast<std::int32_t>(taken);
}

GameTime turn_of_login(const SectorState& state) {
  return next_turn(state, state.now.time, never);
}

GameTime turn_of_traveller(const SectorState& state) {
  return next_turn(state, state.now.time - head_start, GameTime{});
}

void join_queue(SectorState& state, RecordId id) {
  std::deque<Waiter>& queue = state.admissions.queue;
  const Waiter waiter{id, state.now.tick};
  const auto rank = rank_in(state);
  queue.insert(std::ranges::lower_bound(queue, rank(waiter), {}, rank), waiter);
}

std::deque<Waiter>::iterator find_waiter(SectorState& state, const PlayerRecord& player) {
  std::deque<Waiter>& queue = state.admissions.queue;
  if (player.queued_at == never) return queue.end();
  return std::ranges::lower_bound(queue, std::pair(player.queued_at, player.id), {},
                                  rank_in(state));
}

}  // namespace yonder::far
