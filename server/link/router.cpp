#include "server/link/router.h"

#include <spdlog/spdlog.h>

#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "persistence/registry.h"
#include "server/link/audience.h"
#include "server/link/dialler.h"
#include "sim/state/world.h"

namespace yonder {
namespace {

using link::LinkId;

constexpr std::chrono::milliseconds look_for_shards_every{500};
constexpr LinkId local_link = 0;  // the dialler's begin at 1

}  // namespace

class Router::Links final : link::Dialler::Owner {
 public:
  Links(const std::shared_ptr<const World>& world, Runtime& runtime, Registry& registry,
        Network& network)
      : runtime_(runtime),
        registry_(registry),
        lane_(runtime.make_lane(LaneKind::compute)),
        registry_lane_(runtime.make_lane(LaneKind::heartbeat)),
        table_(world->atlas.sectors.size()),
        dialler_(world, runtime, lane_, network, *this) {}

  // Any thread may call these three.
  void post(Task task) { lane_->post(std::move(task)); }
  void attach(Audience& audience, std::string address) {
    post([this, &audience, address = std::move(address)] {
      local_ = &audience;
      local_address_ = address;
    });
  }
  Routes routes() const {
    const std::scoped_lock lock(summary_mutex_);
    Routes now = summary_;
    now.running = table_.running();
    return now;
  }

  // The rest runs on the lane.

  void start(GatewayLink& gateway) {
    table_.start(gateway);
    started_ = true;
    if (local_) open_local();
    registry_lane_->post([this] { look_for_shards(); });
    check();
    changed();
  }

  void stop() {
    stopped_ = true;
    local_ = nullptr;
    dialler_.close_all();
    table_.lose_all_behind(local_link);
    changed();
  }

  void submit(SectorRef sector, std::vector<Command> commands) {
    const auto way = started_ ? table_.way_for(sector, commands) : std::nullopt;
    if (!way) return;
    if (way->link == local_link)
      local_->submit(sector, way->epoch, std::move(commands));
    else
      dialler_.send(way->link,
                    {.sector = sector, .epoch = way->epoch, .commands = std::move(commands)});
  }

  void follow(RecordId player) {
    ++followed_[player];
    if (local_ && started_) local_->recall(player);
    dialler_.send_to_all({.follow = {player}});
  }

  void unfollow(RecordId player) {
    const auto found = followed_.find(player);
    if (found == followed_.end() || --found->second > 0) return;
    followed_.erase(found);
    dialler_.send_to_all({.unfollow = {player}});
  }

  void forget(SectorRef sector) { table_.forget(sector); }

 private:
  void opened(LinkId id) override {
    link::Orders orders;
    orders.follow.reserve(followed_.size());
    for (const auto& [player, times] : followed_) orders.follow.push_back(player);
    dialler_.send(id, orders);
  }

  void heard(LinkId id, News news) override {
    if (!stopped_) table_.heed(id, std::move(news));
  }

  void broke(LinkId id) override { table_.lose_all_behind(id); }

  void changed() override {
    const std::scoped_lock lock(summary_mutex_);
    summary_ = {.links = dialler_.links() + (local_ ? 1 : 0), .refusal = dialler_.refusal()};
  }

  void open_local() {
    dialler_.shun(local_->attach([this, lane = lane_](News news) {
      lane->post([this, news = std::move(news)]() mutable { heard(local_link, std::move(news)); });
    }));
    for (const auto& [player, times] : followed_) local_->recall(player);
  }

  void check() {
    if (stopped_) return;
    dialler_.check();
    lane_->post_at(runtime_.now() + link::check_every, [this] { check(); });
  }

  // On the registry's lane. While the database is away, the last list stands.
  void look_for_shards() {
    if (stopped_) return;
    try {
      std::set<std::string> addresses;
      for (const ShardEntry& shard : registry_.shards())
        addresses.insert(shard.identity.link_address);
      post([this, addresses = std::move(addresses)] { list(addresses); });
      registry_away_ = false;
    } catch (const std::exception& error) {
      if (!std::exchange(registry_away_, true))
        spdlog::warn("cannot look for shards, and keeps the links it has: {}", error.what());
    }
    registry_lane_->post_at(runtime_.now() + look_for_shards_every, [this] { look_for_shards(); });
  }

  void list(std::set<std::string> addresses) {
    if (stopped_) return;
    listed_ = addresses.size();
    addresses.erase(local_address_);
    addresses.erase("");
    dialler_.list(addresses);
    changed();
  }

  Runtime& runtime_;
  Registry& registry_;
  std::shared_ptr<Lane> lane_;
  std::shared_ptr<Lane> registry_lane_;
  link::RouteTable table_;
  link::Dialler dialler_;
  Audience* local_ = nullptr;
  std::string local_address_;
  std::map<RecordId, int> followed_;
  std::optional<std::size_t> listed_;
  bool started_ = false;
  std::atomic<bool> stopped_ = false;
  bool registry_away_ = false;

  mutable std::mutex summary_mutex_;
  Routes summary_;
};

Router::Router(const std::shared_ptr<const World>& world, Runtime& runtime, Registry& registry,
               Network& network)
    : links_(std::make_unique<Links>(world, runtime, registry, network)) {}

Router::~Router() = default;

void Router::attach(Audience& audience, std::string link_address) {
  links_->attach(audience, std::move(link_address));
}

void Router::start(GatewayLink& gateway) {
  links_->post([this, &gateway] { links_->start(gateway); });
}

void Router::stop() {
  links_->post([this] { links_->stop(); });
}

Routes Router::routes() const {
  return links_->routes();
}

void Router::submit(SectorRef sector, std::vector<Command> commands) {
  links_->post([this, sector, commands = std::move(commands)]() mutable {
    links_->submit(sector, std::move(commands));
  });
}

void Router::follow(RecordId player) {
  links_->post([this, player] { links_->follow(player); });
}

void Router::unfollow(RecordId player) {
  links_->post([this, player] { links_->unfollow(player); });
}

void Router::forget(SectorRef sector) {
  links_->post([this, sector] { links_->forget(sector); });
}

}  // namespace yonder
