#include "server/participant/participant.h"

#include <spdlog/spdlog.h>

namespace yonder {
namespace {

using namespace std::chrono_literals;

constexpr const char* database_away = "its database is away";
constexpr auto look_period = 50ms;
// One sector that does not run must not keep players out of all the others.
constexpr auto time_for_all_sectors = 10s;
constexpr auto time_to_log_out = 1s;
constexpr auto time_to_end_streams = 2s;
constexpr auto time_to_close_links = 1s;

// A shard is refused by the registry. A gateway never joins it.
void check_world(const std::string& ours, const std::string& stored) {
  if (stored.empty() || stored == ours) return;
  throw StoreRefused(fmt::format(
      "the database holds the world '{}', not '{}'; give each world a database of its own", stored,
      ours));
}

void log_end_of(const Shard& shard) {
  if (shard.lost_nothing())
    spdlog::info("committed, and released the leases");
  else
    spdlog::error("a last commit failed: what was not yet receipted is lost");
}

}  // namespace

Participant::Participant(const std::shared_ptr<const World>& world, ParticipantSettings settings,
                         Runtime& runtime, Store& store, Registry& registry, Roster& roster,
                         Network& network)
    : sector_count_(world->atlas.sectors.size()),
      settings_(std::move(settings)),
      runtime_(runtime),
      network_(network),
      lane_(runtime.make_lane(LaneKind::compute)) {
  if (settings_.role == Role::gateway) {
    check_world(world->name, registry.survey().world);
  } else {
    audience_.emplace(world, runtime);
    shard_.emplace(world, settings_.world, settings_.shard, runtime, store, registry);
  }
  if (settings_.role == Role::shard) return;
  Router& router = router_.emplace(world, runtime, registry, network);
  gateway_.emplace(world, runtime, store, roster, router, settings_.limits);
}

void Participant::start(Observers observers, Outlets* outlets) {
  if (shard_) audience()->start(*shard_, &network_);
  if (router_ && audience_) router_->attach(*audience_, settings_.shard.link_address);
  if (router_) router_->start(*gateway());
  if (shard_)
    shard_->start(outlets ? *outlets : *audience(), std::move(observers), settings_.patience);
  lane_->post([this] { keep_looking(); });
}

std::optional<std::string> Participant::unreadiness() const {
  if (stop_asked_) return "it is stopping";
  const std::scoped_lock lock(mutex_);
  return unreadiness_;
}

void Participant::adopt(const std::shared_ptr<const World>& world, WorldIdentity identity,
                        std::function<void(const std::string&)> done) {
  const auto change_links = [this, world](const Task& then) {
    sector_count_ = world->atlas.sectors.size();
    if (audience_) audience_->adopt(world);
    if (router_)
      router_->adopt(world, then);
    else
      then();
  };
  if (shard_)
    shard_->adopt({world, std::move(identity), change_links, std::move(done)});
  else
    change_links([adopted = std::move(done)] { adopted({}); });
}

void Participant::stop() {
  if (!stop_asked_.exchange(true)) lane_->post([this] { begin_to_stop(); });
}

void Participant::keep_looking() {
  if (stage_ == Stage::serving) {
    std::optional<std::string> why = look_at_gateway();
    const bool shard_is_ready = !shard_ || shard_->ready();
    const std::scoped_lock lock(mutex_);
    // A shard that was ready has loaded for good.
    if (!shard_is_ready)
      why =
          !unreadiness_ || unreadiness_ == database_away ? database_away : "its shard is starting";
    unreadiness_ = std::move(why);
  } else {
    go_on_stopping();
  }
  if (!stopped()) lane_->post_at(runtime_.now() + look_period, [this] { keep_looking(); });
}

// A failover leaves it ready: were all gateways to turn unready together, nobody could join at all.
std::optional<std::string> Participant::look_at_gateway() {
  if (!router_) return std::nullopt;
  const Routes routes = router_->routes();
  if (routes.links == 0) return routes.refusal.empty() ? "it reaches no shard" : routes.refusal;
  if (!first_route_at_ && !routes.running.empty()) {
    first_route_at_ = runtime_.now();
    gateway()->accept_streams(true);
  }
  has_seen_the_world_ |=
      routes.running.size() == sector_count_ ||
      (first_route_at_ && runtime_.now() > *first_route_at_ + time_for_all_sectors);
  if (has_seen_the_world_) return std::nullopt;
  return "not every sector is running yet";
}

void Participant::begin_to_stop() {
  if (gateway_) gateway_->accept_streams(false);
  // Otherwise they would stand in the world, unplayed, when it next starts.
  const bool closing_the_world = gateway_ && shard_ && !shard_->has_company();
  if (closing_the_world) gateway()->log_everyone_out();
  enter(Stage::logging_out, closing_the_world ? time_to_log_out : 0s);
}

void Participant::go_on_stopping() {
  const bool out_of_time = runtime_.now() >= stage_ends_;
  switch (stage_) {
    case Stage::logging_out:
      if (!out_of_time && gateway()->logged_in() > 0) return;
      if (shard_) shard_->stop(settings_.drain_wait);
      enter(Stage::handing_over, settings_.drain_wait + time_to_commit);
      return;
    case Stage::handing_over:
      if (!out_of_time && shard_ && !shard_->stopped()) return;
      if (shard_) log_end_of(*shard_);
      if (gateway_) gateway_->end_streams();
      enter(Stage::ending_streams, time_to_end_streams);
      return;
    case Stage::ending_streams:
      if (!out_of_time && gateway_ && gateway_->open_streams() > 0) return;
      if (gateway_) spdlog::info("ended the streams");
      if (router_) router_->stop();
      enter(Stage::closing_links, time_to_close_links);
      return;
    case Stage::closing_links:
      if (out_of_time || !router_ || router_->routes().links == 0) stage_ = Stage::stopped;
      return;
    default: return;
  }
}

void Participant::enter(Stage stage, Instant::duration patience) {
  stage_ = stage;
  stage_ends_ = runtime_.now() + patience;
}

}  // namespace yonder
