#include "server/shard/shard.h"

#include <spdlog/spdlog.h>

#include <algorithm>

namespace yonder {
namespace {

using namespace std::chrono_literals;

constexpr auto beat_period = std::chrono::milliseconds(lease_duration) / 6;
constexpr auto round_period = 250ms;
constexpr auto stop_poll_period = 10ms;
constexpr std::chrono::milliseconds prune_period = 30s;
constexpr std::int64_t deaths_pruned_at_once = 1000;
// A sector that keeps breaking is tried again after 1, 2, 4 and at most 64 seconds.
constexpr int max_backoff_doublings = 6;
constexpr auto losses_forgotten_after = 5min;

// Says whether the store answered. The heartbeat tells of an outage, so there is no need to here.
bool ask_store(const char* purpose, const Task& task) {
  try {
    task();
    return true;
  } catch (const StoreUnavailable& error) {
    spdlog::debug("cannot {}: {}", purpose, error.what());
  } catch (const std::exception& error) {
    spdlog::error("cannot {}: {}", purpose, error.what());
  }
  return false;
}

}  // namespace

Shard::Shard(const World& world, std::uint64_t seed, const std::string& name, Runtime& runtime,
             Store& store)
    : world_(world),
      runtime_(runtime),
      store_(store),
      membership_(
          store.join(name, {world.name, seed, world.calendar, world.atlas.sectors.names()})),
      clock_(runtime, world.calendar, membership_.now),
      heartbeat_lane_(runtime.make_lane(LaneKind::heartbeat)),
      lane_(runtime.make_lane(LaneKind::blocking)),
      ledger_lane_(runtime.make_lane(LaneKind::blocking)) {}

void Shard::start(GatewayLink& gateways, Recorder* recorder) {
  context_.emplace(HostContext{world_, seed(), runtime_, store_, gateways, clock_, recorder,
                               [this] { hint_mail(); }, *ledger_lane_});
  heartbeat_lane_->post([this] { beat(); });
  lane_->post([this] { keep_rounds(); });
  ledger_lane_->post_at(runtime_.now() + prune_period, [this] { prune_ledger(); });
}

void Shard::stop() {
  if (stopping_.exchange(true)) return;
  lane_->post([this] {
    const std::scoped_lock lock(holdings_mutex_);
    std::erase_if(holdings_, [](const auto& entry) { return entry.second.host->has_ended(); });
    for (const auto& [name, holding] : holdings_) holding.host->stop();
  });
  lane_->post([this] { finish_stopping(); });
}

void Shard::submit(SectorRef sector, std::vector<Command> commands) {
  if (const auto host = host_of(world_.atlas.sectors[sector].name))
    host->submit(std::move(commands));
}

void Shard::hint_mail() {
  if (!poll_asked_.exchange(true)) lane_->post([this] { poll_mail(); });
}

bool Shard::runs_a_sector() const {
  const std::scoped_lock lock(holdings_mutex_);
  return std::ranges::any_of(holdings_,
                             [](const auto& entry) { return !entry.second.host->has_ended(); });
}

bool Shard::ready() const {
  if (stopping_ || runtime_.now() - last_beat_.load() > lease_duration) return false;
  return std::ranges::all_of(world_.atlas.sectors, [this](const SectorDef& sector) {
    const auto host = host_of(sector.name);
    return host && host->phase() == SectorHost::Phase::running;
  });
}

void Shard::beat() {
  if (stopped_) return;
  try {
    clock_.catch_up_to(store_.beat(membership_.shard, clock_.now()));
    last_beat_ = runtime_.now();
    if (std::exchange(beat_failing_, false)) spdlog::info("the database is back");
  } catch (const std::exception& error) {
    if (!std::exchange(beat_failing_, true)) spdlog::error("no heartbeat: {}", error.what());
  }
  heartbeat_lane_->post_at(runtime_.now() + beat_period, [this] { beat(); });
}

void Shard::keep_rounds() {
  if (stopping_) return;
  if (!ask_store("look after the leases", [this] { mind_leases(); })) watch_.lose_sight();
  poll_mail();
  lane_->post_at(runtime_.now() + round_period, [this] { keep_rounds(); });
}

// Sectors that content no longer has are taken too, so that they hand their records over.
void Shard::mind_leases() {
  std::vector<Ownership> ownerships = store_.ownerships();
  std::ranges::sort(ownerships, {}, &Ownership::sector);
  bool leads = !ownerships.empty() && may_lead(ownerships.front());
  for (const Ownership& ownership : ownerships) {
    const bool ours = ownership.owner && ownership.owner->shard == membership_.shard;
    const auto host = host_of(ownership.sector);
    if (host && !host->has_ended()) {
      if (!ours) host->abandon();
    } else if (leads && !take(ownership) && !ours && &ownership == &ownerships.front()) {
      leads = false;
    }
  }
}

bool Shard::may_lead(const Ownership& first) {
  const bool anothers = first.owner && first.owner->shard != membership_.shard;
  if (anothers && !standing_by_)
    spdlog::info(
        "standing by: the last server to run this world still has its leases, until its heartbeat "
        "has stood still for {} s",
        lease_duration / 1s);
  standing_by_ = anothers;
  return !anothers || watch_.has_stalled(*first.owner, runtime_.now());
}

bool Shard::take(const Ownership& ownership) {
  Holding holding{.taken_at = runtime_.now()};
  if (const auto last = holdings_.find(ownership.sector); last != holdings_.end()) {
    const auto since = holding.taken_at - last->second.taken_at;
    const int losses = since > losses_forgotten_after ? 0 : last->second.losses_in_a_row;
    if (since < 1s * (1 << std::min(losses, max_backoff_doublings))) return false;
    holding.losses_in_a_row = losses + 1;
  }
  const std::optional<Lease> lease = store_.take(membership_.shard, ownership);
  if (!lease) return false;
  spdlog::debug("sector {}: taken at epoch {}", lease->sector, lease->epoch);
  holding.host = std::make_shared<SectorHost>(*context_, *lease);
  holding.host->start();
  const std::scoped_lock lock(holdings_mutex_);
  holdings_[ownership.sector] = std::move(holding);
  return true;
}

void Shard::poll_mail() {
  poll_asked_ = false;
  if (stopping_) return;
  ask_store("look for mail", [this] {
    for (const std::string& sector : store_.sectors_with_mail(membership_.shard))
      if (const auto host = host_of(sector)) host->hint_mail();
  });
}

void Shard::prune_ledger() {
  if (stopping_) return;
  std::int64_t pruned = 0;
  // One that stands by may have other content, and so another idea of what to keep.
  if (runs_a_sector()) {
    ask_store("prune the ledger", [&] {
      pruned = store_.prune_deaths(world_.retention, clock_.now(), deaths_pruned_at_once);
    });
  }
  const auto pause = pruned == deaths_pruned_at_once ? round_period : prune_period;
  ledger_lane_->post_at(runtime_.now() + pause, [this] { prune_ledger(); });
}

void Shard::finish_stopping() {
  const auto has_ended = [](const auto& entry) { return entry.second.host->has_ended(); };
  const auto leave = [this] {
    // The last beat stores the calendar, so that the next start goes on from this very moment.
    store_.beat(membership_.shard, clock_.now());
    store_.leave(membership_.shard);
  };
  if (std::ranges::all_of(holdings_, has_ended) && ask_store("release the leases", leave)) {
    lost_nothing_ = std::ranges::all_of(holdings_, [](const auto& entry) {
      return entry.second.host->phase() == SectorHost::Phase::stopped;
    });
    stopped_ = true;
  } else {
    lane_->post_at(runtime_.now() + stop_poll_period, [this] { finish_stopping(); });
  }
}

std::shared_ptr<SectorHost> Shard::host_of(const std::string& sector) const {
  const std::scoped_lock lock(holdings_mutex_);
  const auto holding = holdings_.find(sector);
  return holding == holdings_.end() ? nullptr : holding->second.host;
}

}  // namespace yonder
