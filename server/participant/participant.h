// One process's part in a cluster: a shard, a gateway or both, with their links. It knows when they
// are ready, and in what order they stop. It has no socket or thread of its own, so the server and
// the cluster's simulation run the same one.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "server/gateway/gateway.h"
#include "server/link/audience.h"
#include "server/link/router.h"
#include "server/participant/role.h"
#include "server/shard/shard.h"

namespace yonder {

// How long a stop waits for its last commits, on top of the wait for fights.
constexpr std::chrono::seconds time_to_commit{20};

struct ParticipantSettings {
  Role role = Role::all;
  WorldIdentity world;
  ShardIdentity shard;
  FightWait drain_wait{20'000};
  Patience patience;
  GatewayLimits limits;
};

// Stop the runtime and the network before destroying it. Any thread may call, once it has started.
class Participant {
 public:
  // Throws as the registry does, and StoreRefused when it may not join.
  Participant(const std::shared_ptr<const World>& world, ParticipantSettings settings,
              Runtime& runtime, Store& store, Registry& registry, Roster& roster, Network& network);

  Role role() const { return settings_.role; }
  // Each is null when the role has none.
  Shard* shard() { return shard_ ? &*shard_ : nullptr; }
  Audience* audience() { return audience_ ? &*audience_ : nullptr; }
  Gateway* gateway() { return gateway_ ? &*gateway_ : nullptr; }
  const Router* router() const { return router_ ? &*router_ : nullptr; }

  // `outlets` may stand between the shard and its audience.
  void start(Observers observers = {}, Outlets* outlets = nullptr);
  // Why it should be sent no work; nothing when it is ready.
  std::optional<std::string> unreadiness() const;

  // Takes up other content, with no stream ended. `done` is called from any thread, with the reason
  // if nothing was changed. One at a time.
  void adopt(const std::shared_ptr<const World>& world, WorldIdentity identity,
             std::function<void(const std::string&)> done);

  // Turns unready, hands its sectors over or commits them, releases its leases, and ends its
  // streams.
  void stop();
  bool stopped() const { return stage_ == Stage::stopped; }
  bool lost_nothing() const { return !shard_ || shard_->lost_nothing(); }

 private:
  enum class Stage : std::uint8_t {
    serving,
    logging_out,
    handing_over,
    ending_streams,
    closing_links,
    stopped
  };

  void keep_looking();
  std::optional<std::string> look_at_gateway();
  void begin_to_stop();
  void go_on_stopping();
  void enter(Stage stage, Instant::duration patience);

  std::atomic<std::size_t> sector_count_;
  const ParticipantSettings settings_;
  Runtime& runtime_;
  Network& network_;
  const std::shared_ptr<Lane> lane_;
  std::optional<Audience> audience_;
  std::optional<Shard> shard_;
  std::optional<Router> router_;
  std::optional<Gateway> gateway_;

  std::atomic<bool> stop_asked_ = false;
  std::atomic<Stage> stage_ = Stage::serving;
  Instant stage_ends_;
  std::optional<Instant> first_route_at_;
  bool has_seen_the_world_ = false;
  mutable std::mutex mutex_;
  std::optional<std::string> unreadiness_ = "it is starting";
};

}  // namespace yonder
