#include "server/shard/shard.h"

#include <algorithm>

#include "server/shard/ask_store.h"

namespace yonder {
namespace {

using namespace std::chrono_literals;

constexpr auto beat_period = std::chrono::milliseconds(lease_duration) / 6;
constexpr auto extra_beat_delay = 25ms;  // in which more news may gather
constexpr auto poll_period = 1s;         // for mail whose hint was lost
constexpr std::chrono::milliseconds prune_period = 30s;
constexpr std::chrono::milliseconds hurried_prune_period = 250ms;
constexpr std::int64_t deaths_pruned_at_once = 1000;

}  // namespace

WorldIdentity identity_of(const World& world, std::uint64_t seed, std::string fingerprint) {
  WorldIdentity identity{.name = world.name,
                         .seed = seed,
                         .calendar = world.calendar,
                         .sectors = world.atlas.sectors.names(),
                         .fingerprint = std::move(fingerprint)};
  for (const MapDef& map : world.atlas.maps)
    identity.sector_of_map[map.name] = world.atlas.sectors[map.sector].name;
  return identity;
}

Shard::Shard(std::shared_ptr<const World> world, const WorldIdentity& world_identity,
             const ShardIdentity& identity, Runtime& runtime, Store& store, Registry& registry)
    : world_({std::move(world), world_identity.fingerprint}),
      runtime_(runtime),
      store_(store),
      registry_(registry),
      membership_(registry.join(identity, world_identity)),
      clock_(runtime, world_identity.calendar, membership_.now),
      heartbeat_lane_(runtime.make_lane(LaneKind::dedicated)),
      mail_lane_(runtime.make_lane(LaneKind::blocking)),
      ledger_lane_(runtime.make_lane(LaneKind::blocking)) {}

Shard::~Shard() {
  registry_.listen(membership_.shard, {});
  // One that never started, as when a port is taken, is not to be listed or dialled.
  if (!steward_) ask_store("leave", [this] { registry_.leave(membership_.shard); });
}

void Shard::start(Outlets& outlets, Observers observers, const Patience& patience) {
  context_.emplace(HostContext{.world = world_,
                               .seed = membership_.seed,
                               .runtime = runtime_,
                               .store = store_,
                               .outlets = outlets,
                               .clock = clock_,
                               .observers = std::move(observers),
                               .patience = patience,
                               .mail_sent = [this] { announce_soon(); },
                               .host_began =
                                   [this] {
                                     beat_soon();
                                     steward_->note_host_began();
                                   },
                               .host_ended = [this] { steward_->look_soon(); },
                               .full_sectors = [this] { return steward_->full_sectors(); },
                               .ledger_lane = *ledger_lane_});
  steward_.emplace(*context_, registry_, membership_, holdings_);
  registry_.listen(membership_.shard,
                   [this](Hint hint) { hint == Hint::mail ? poll_soon() : steward_->look_soon(); });
  heartbeat_lane_->post([this] { keep_beating(); });
  steward_->start();
  mail_lane_->post([this] { keep_polling(); });
  ledger_lane_->post_at(runtime_.now() + prune_period, [this] { prune_ledger(); });
}

void Shard::stop(FightWait wait) {
  if (stopping_.exchange(true)) return;
  // So that nobody hands it anything more.
  beat_soon();
  steward_->stop(wait, [this] { heartbeat_lane_->post([this] { leave(); }); });
}

void Shard::submit(SectorRef sector, std::int64_t epoch, std::vector<Command> commands) {
  const std::shared_ptr<const World> world = world_.get();
  // During a reload it may be a ref of the last world, whose hosts have all stopped.
  if (sector.index >= world->atlas.sectors.size()) return;
  const auto host = holdings_.find(world->atlas.sectors[sector].name);
  if (host && host->lease().epoch == epoch) host->submit(std::move(commands));
}

void Shard::visit(const std::string& sector, Visitor visitor) const {
  if (const auto host = holdings_.find(sector))
    host->visit(std::move(visitor));
  else
    visitor(nullptr);
}

bool Shard::ready() const {
  if (stopping_ || !steward_ || runtime_.now() - last_beat_.load() > lease_duration) return false;
  if (!warmed_up_ && steward_->has_looked()) {
    warmed_up_ = std::ranges::none_of(holdings_.all(), [](const auto& host) {
      return host->phase() == SectorHost::Phase::loading;
    });
  }
  return warmed_up_;
}

void Shard::keep_beating() {
  beat();
  if (!leaving_) heartbeat_lane_->post_at(runtime_.now() + beat_period, [this] { keep_beating(); });
}

void Shard::beat() {
  if (leaving_) return;
  Holdings::Measures measures = holdings_.measure(runtime_.now());
  try {
    if (measures.stuck && !stuck_) {
      spdlog::critical("sector {}: a tick does not end", measures.stuck->sector);
      registry_.blame(*measures.stuck, "a tick did not end");
      stuck_ = true;
    }
    clock_.catch_up_to(
        registry_.beat(membership_.shard, clock_.now(), {stopping_, std::move(measures.loads)}));
    last_beat_ = runtime_.now();
    if (Meters* meters = context_->observers.meters) meters->beat(steward_->generation());
    if (std::exchange(beat_failing_, false)) spdlog::info("the database is back");
  } catch (const std::exception& error) {
    if (!std::exchange(beat_failing_, true)) spdlog::error("no heartbeat: {}", error.what());
  }
}

void Shard::beat_soon() {
  if (beat_asked_.exchange(true)) return;
  heartbeat_lane_->post_at(runtime_.now() + extra_beat_delay, [this] {
    beat_asked_ = false;
    beat();
  });
}

void Shard::keep_polling() {
  poll_soon();
  if (!leaving_) mail_lane_->post_at(runtime_.now() + poll_period, [this] { keep_polling(); });
}

void Shard::poll_soon() {
  if (poll_asked_.exchange(true)) return;
  mail_lane_->post([this] {
    poll_asked_ = false;
    ask_store("look for mail", [this] {
      for (const std::string& sector : store_.sectors_with_mail(membership_.shard))
        if (const auto host = holdings_.find(sector)) host->hint_mail();
    });
  });
}

void Shard::announce_soon() {
  if (announcement_asked_.exchange(true)) return;
  mail_lane_->post([this] {
    announcement_asked_ = false;
    ask_store("announce mail", [this] { registry_.announce_mail(); });
  });
}

void Shard::prune_ledger() {
  if (stopping_) return;
  std::int64_t pruned = 0;
  const std::shared_ptr<const World> world = world_.get();
  // One shard is enough.
  if (holdings_.find(world->atlas.sectors.begin()->name)) {
    ask_store("prune the ledger", [&] {
      pruned = store_.prune_deaths(world->retention, clock_.now(), deaths_pruned_at_once);
    });
  }
  const auto pause = pruned == deaths_pruned_at_once ? hurried_prune_period : prune_period;
  ledger_lane_->post_at(runtime_.now() + pause, [this] { prune_ledger(); });
}

// On the heartbeat's lane, since a beat that came after it would put the shard's row back.
void Shard::leave() {
  // The last beat stores the calendar, so that a cold start goes on from this very moment.
  beat();
  leaving_ = true;
  stopped_ = ask_store("release the leases", [this] { registry_.leave(membership_.shard); });
  if (!stopped_) heartbeat_lane_->post_at(runtime_.now() + beat_period, [this] { leave(); });
}

}  // namespace yonder
