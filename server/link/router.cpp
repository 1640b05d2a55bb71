#include "server/link/router.h"

#include <spdlog/spdlog.h>

#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "persistence/registry.h"
#include "server/link/audience.h"
#include "server/link/dialler.h"
#include "server/link/translation.h"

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
      : world_(world),
        gateways_world_(world),
        runtime_(runtime),
        registry_(registry),
        lane_(runtime.make_lane(LaneKind::compute)),
        registry_lane_(runtime.make_lane(LaneKind::dedicated)),
        table_(world->atlas.sectors.size()),
        dialler_(world, runtime, lane_, network, *this) {}

  // Any thread may call these four.
  void post(Task task) { lane_->post(std::move(task)); }
  void attach(Audience& audience, std::string address) {
    post([this, &audience, address = std::move(address)] {
      local_ = &audience;
      local_address_ = address;
    });
  }
  void adopt(const std::shared_ptr<const World>& world, Task done) {
    dialler_.read_as(world, [this, world, done = std::move(done)] {
      table_.adopt(*std::exchange(world_, world), world);
      when_adopted_.push_back(done);
      dialler_.send_to_all({.follow = all_followed(), .afresh = true});
    });
  }
  Routes routes() const {
    const std::scoped_lock lock(summary_mutex_);
    Routes now = summary_;
    now.running = table_.running();
    now.bytes_sent = dialler_.bytes_sent();
    now.bytes_received = dialler_.bytes_received();
    return now;
  }

  // The rest runs on the lane.

  void start(GatewayLink& gateway) {
    table_.start(gateway);
    started_ = true;
    registry_lane_->post([this] { look_for_shards(); });
    check();
    changed();
  }

  void stop() {
    stopped_ = true;
    local_ = nullptr;
    local_is_open_ = false;
    dialler_.close_all();
    table_.lose_all_behind(local_link);
    changed();
  }

  void submit(SectorRef sector, std::vector<Command> commands) {
    const SectorRef routed = in_table(sector);
    const auto way = started_ && routed ? table_.way_for(routed, commands) : std::nullopt;
    if (!way) return;
    // A link carries names. Here, old refs can only be meant for an epoch that the reload ended.
    if (way->link != local_link)
      dialler_.send(way->link,
                    {.sector = sector, .epoch = way->epoch, .commands = std::move(commands)});
    else if (gateways_world_ == world_)
      local_->submit(sector, way->epoch, std::move(commands));
  }

  void follow(RecordId player) {
    ++followed_[player];
    if (local_is_open_) local_->recall(player);
    dialler_.send_to_all({.follow = {player}});
  }

  void unfollow(RecordId player) {
    const auto found = followed_.find(player);
    if (found == followed_.end() || --found->second > 0) return;
    followed_.erase(found);
    dialler_.send_to_all({.unfollow = {player}});
  }

  void forget(SectorRef sector) {
    if (const SectorRef routed = in_table(sector)) table_.forget(routed);
  }

  void adopted(const std::shared_ptr<const World>& world) {
    gateways_world_ = world;
    dialler_.write_as(world);
    if (const Task& done = when_adopted_.front()) done();
    when_adopted_.pop_front();
  }

 private:
  SectorRef in_table(SectorRef sector) const {
    return gateways_world_ == world_ ? sector : Translation{*gateways_world_, *world_}(sector);
  }

  std::vector<RecordId> all_followed() const {
    std::vector<RecordId> players;
    players.reserve(followed_.size());
    for (const auto& [player, times] : followed_) players.push_back(player);
    return players;
  }

  void opened(LinkId id) override { dialler_.send(id, {.follow = all_followed()}); }

  void heard(LinkId id, News news) override {
    if (!stopped_) table_.heed(id, std::move(news));
  }

  void broke(LinkId id) override { table_.lose_all_behind(id); }

  void changed() override {
    Routes summary{.shards = dialler_.listed(),
                   .links = dialler_.links() + (local_is_open_ ? 1 : 0),
                   .refusal = dialler_.refusal()};
    if (local_)
      summary.shards.push_back(
          {local_address_, local_is_open_, local_is_open_ ? "" : link::too_far_behind});
    const std::scoped_lock lock(summary_mutex_);
    summary_ = std::move(summary);
  }

  void open_local() {
    local_is_open_ = true;
    const auto hear = [this, lane = lane_, backlog = local_backlog_,
                       opening = ++local_openings_](News news) {
      if (news.frame) news.frame = backlog.count(news.frame, link::bytes_of(*news.frame));
      lane->post([this, opening, news = std::move(news)]() mutable {
        if (local_is_open_ && opening == local_openings_) heard_locally(std::move(news));
      });
    };
    dialler_.shun(local_->attach(hear));
    for (const auto& [player, times] : followed_) local_->recall(player);
    changed();
  }

  // A gateway that cannot keep up loses its own shard for a while, just as it would another.
  void heard_locally(News news) {
    heard(local_link, std::move(news));
    if (!local_backlog_.is_full()) return;
    spdlog::warn("no link to this process's own shard: {}", link::too_far_behind);
    local_is_open_ = false;
    local_->detach();
    broke(local_link);
    changed();
  }

  void check() {
    if (stopped_) return;
    if (local_ && !local_is_open_ && local_backlog_.is_empty()) open_local();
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
    addresses.erase(local_address_);
    addresses.erase("");
    dialler_.list(addresses);
    changed();
  }

  // They differ while the gateway is taking up new content: news is in the first, orders in the
  // second.
  std::shared_ptr<const World> world_;
  std::shared_ptr<const World> gateways_world_;
  std::deque<Task> when_adopted_;
  Runtime& runtime_;
  Registry& registry_;
  std::shared_ptr<Lane> lane_;
  std::shared_ptr<Lane> registry_lane_;
  link::RouteTable table_;
  link::Dialler dialler_;
  Audience* local_ = nullptr;
  std::string local_address_;
  bool local_is_open_ = false;
  std::uint64_t local_openings_ = 0;
  link::Backlog local_backlog_;
  std::map<RecordId, int> followed_;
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

void Router::adopt(const std::shared_ptr<const World>& world, Task done) {
  links_->adopt(world, std::move(done));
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

void Router::adopted(std::shared_ptr<const World> world) {
  links_->post([this, world = std::move(world)] { links_->adopted(world); });
}

}  // namespace yonder
