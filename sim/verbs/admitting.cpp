#include "sim/verbs/admitting.h"

#include <algorithm>
#include <vector>

#include "sim/far/incidents.h"
#include "sim/far/presence.h"
#include "sim/far/queue.h"

namespace yonder::verbs {
namespace {

bool has_room(const SectorState& state) {
  return state.admissions.queue.empty() && far::free_seats(state) > 0;
}

Body& let_in(SectorState& state, PlayerRecord& player) {
  player.online = true;
  player.queued_at = never;
  state.events.raised.push_back({.source = player.id, .topic = topic::entered});
  return far::wake(state, player.id);
}

}  // namespace

void admit_login(SectorState& state, PlayerRecord& player) {
  if (player.queued_at != never) {
    far::find_waiter(state, player)->last_heard = state.now.tick;
  } else if (has_room(state)) {
    let_in(state, player);
  } else if (std::ssize(state.admissions.queue) < state.now.world.players.longest_queue) {
    player.queued_at = far::turn_of_login(state);
    far::join_queue(state, player.id);
  } else {
    far::note(state,
              {.type = IncidentType::logout, .subject = player.id, .detail = "the queue was full"});
    state.frame.gone.push_back(
        {.player = player.id, .login = player.login, .logged_out = true, .turned_away = true});
  }
}

void admit_traveller(SectorState& state, RecordId id) {
  if (!state.records.get<PlayerRecord>(id).online) return;
  if (has_room(state)) {
    state.events.raised.push_back({.source = id, .topic = topic::entered});
    return;
  }
  auto& player = state.records.change<PlayerRecord>(id);
  player.online = false;
  player.queued_at = far::turn_of_traveller(state);
}

void admit_waiters(SectorState& state) {
  std::deque<Waiter>& queue = state.admissions.queue;
  if (queue.empty()) return;
  for (std::int32_t seats = far::free_seats(state); seats > 0 && !queue.empty(); --seats) {
    const Waiter waiter = queue.front();
    queue.pop_front();
    Body& body = let_in(state, state.records.change<PlayerRecord>(waiter.player));
    body.attendance.last_heard = waiter.last_heard;
  }
}

void log_out_waiter(SectorState& state, RecordId id) {
  auto& player = state.records.change<PlayerRecord>(id);
  state.admissions.queue.erase(far::find_waiter(state, player));
  player.queued_at = never;
  far::note(state, {IncidentType::logout, id});
  state.frame.gone.push_back({.player = id, .login = player.login, .logged_out = true});
}

void look_after_waiters(SectorState& state) {
  const std::deque<Waiter>& queue = state.admissions.queue;
  const Tick tick = state.now.tick;
  std::vector<RecordId> silent;
  for (const Waiter& waiter : queue)
    if (tick - waiter.last_heard > player_grace_ticks) silent.push_back(waiter.player);
  for (const RecordId id : silent) log_out_waiter(state, id);

  // A real second, however slow the sector is. It begins with the first tick after a load.
  const Tick second_ticks = std::max<Tick>(ticks_per_second * state.now.tempo.percent / 100, 1);
  const bool tell_all = (tick - 1) % second_ticks == 0;
  const auto length = static_cast<std::int32_t>(queue.size());
  std::int32_t position = 0;
  for (const auto& [id, last_heard] : queue) {
    ++position;
    if (tell_all || last_heard == tick)
      state.frame.queue.push_back(
          {id, state.records.get<PlayerRecord>(id).login, position, length});
  }
}

bool leads_to_full_sector(const SectorState& state, PortalRef portal) {
  const Atlas& atlas = state.now.world.atlas;
  const SectorRef beyond = atlas.sector_of(atlas.portals[portal].arrival.map);
  return beyond != state.now.sector &&
         std::ranges::count(state.admissions.full_sectors, beyond) > 0;
}

}  // namespace yonder::verbs
