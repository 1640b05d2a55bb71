#include "server/gateway/outbox.h"

namespace yonder {
namespace {

// A sector that is paused, lost or overloaded may drop a logout.
constexpr std::chrono::seconds repeat_after{1};
constexpr std::chrono::seconds give_up_after{4 * player_grace_ticks / ticks_per_second};

}  // namespace

void Outbox::log_out(const Leaver& leaver, SectorRef sector, Instant now) {
  if (!leaving_.contains(leaver.player)) shards_.follow(leaver.player);
  Leaving& leaving = leaving_[leaver.player];
  if (leaving.leaver.login > leaver.login) return;
  leaving = {.leaver = leaver, .since = now};
  if (sector) tell(leaving, sector, now);
}

void Outbox::note(const Frame& frame, Instant now) {
  if (leaving_.empty()) return;
  for (const PlayerGone& gone : frame.gone) {
    const auto found = leaving_.find(gone.player);
    if (found != leaving_.end() && gone.logged_out && gone.login >= found->second.leaver.login)
      see_off(gone.player);
  }
  for (const QueuePlace& place : frame.queue) sight(place.player, place.login, frame.sector, now);
  for (const PlayerStatus& status : frame.players)
    sight(status.player, status.login, frame.sector, now);
}

void Outbox::expire(Instant now) {
  for (auto it = leaving_.begin(); it != leaving_.end();) {
    const auto& [player, leaving] = *it++;
    if (now >= leaving.since + give_up_after) see_off(player);
  }
}

void Outbox::submit() {
  for (auto& [sector, commands] : batches_) shards_.submit(sector, std::move(commands));
  batches_.clear();
}

void Outbox::forget_sectors() {
  submit();
  for (auto& [player, leaving] : leaving_) leaving.told = {};
}

void Outbox::sight(RecordId player, std::int64_t login, SectorRef sector, Instant now) {
  const auto found = leaving_.find(player);
  if (found == leaving_.end() || login < found->second.leaver.login) return;
  Leaving& leaving = found->second;
  if (login > leaving.leaver.login)
    see_off(player);
  else if (leaving.told != sector || now >= leaving.told_at + repeat_after)
    tell(leaving, sector, now);
}

void Outbox::see_off(RecordId player) {
  leaving_.erase(player);
  shards_.unfollow(player);
}

void Outbox::tell(Leaving& leaving, SectorRef sector, Instant now) {
  const auto [player, login, acknowledged] = leaving.leaver;
  if (acknowledged > 0) add(sector, {player, login, 0, command::Acknowledge{acknowledged}});
  add(sector, {player, login, 0, command::Logout{}});
  leaving.told = sector;
  leaving.told_at = now;
}

}  // namespace yonder
