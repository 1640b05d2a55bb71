#include "server/gateway/outbox.h"

namespace yonder {
namespace {

// A sector that is paused, lost or overloaded may drop a logout.
constexpr std::chrono::seconds repeat_after{1};
constexpr std::chrono::seconds give_up_after{4 * player_grace_ticks / ticks_per_second};

}  // namespace

void Outbox::log_out(const Leaver& leaver, SectorRef sector, Instant now) {
  Leaving& leaving = leaving_[leaver.player];
  if (leaving.leaver.login > leaver.login) return;
  leaving = {.leaver = leaver, .since = now};
  if (sector) tell(leaving, sector, now);
}

void Outbox::follow(const Frame& frame, Instant now) {
  if (leaving_.empty()) return;
  for (const PlayerGone& gone : frame.gone) {
    const auto found = leaving_.find(gone.player);
    if (found != leaving_.end() && gone.logged_out && gone.login >= found->second.leaver.login)
      leaving_.erase(found);
  }
  for (const PlayerStatus& status : frame.players) {
    const auto found = leaving_.find(status.player);
    if (found == leaving_.end() || found->second.leaver.login != status.login) continue;
    Leaving& leaving = found->second;
    if (leaving.told != frame.sector || now >= leaving.told_at + repeat_after)
      tell(leaving, frame.sector, now);
  }
}

void Outbox::expire(Instant now) {
  absl::erase_if(leaving_,
                 [&](const auto& entry) { return now >= entry.second.since + give_up_after; });
}

void Outbox::submit() {
  for (auto& [sector, commands] : batches_) shards_.submit(sector, std::move(commands));
  batches_.clear();
}

void Outbox::tell(Leaving& leaving, SectorRef sector, Instant now) {
  const auto [player, login, acknowledged] = leaving.leaver;
  if (acknowledged > 0) add(sector, {player, login, 0, command::Acknowledge{acknowledged}});
  add(sector, {player, login, 0, command::Logout{}});
  leaving.told = sector;
  leaving.told_at = now;
}

}  // namespace yonder
