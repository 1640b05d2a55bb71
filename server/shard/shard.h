// A shard leases sectors and runs them. It keeps one heartbeat for all its leases, and asks once
// for all of them who has mail, so that idle sectors cost the database nothing.
//
// Gateways reach only the shard in their own process, so one shard runs the whole world: whichever
// holds the first sector takes the rest, and any other stands by to take over from it.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "server/shard/lease_watch.h"
#include "server/shard/sector_host.h"

namespace yonder {

// Stop the runtime before destroying it. Any thread may call.
class Shard : public ShardLink {
 public:
  // Joins the store, and throws as it does. A store that holds the world already keeps its seed.
  Shard(const World& world, std::uint64_t seed, const std::string& name, Runtime& runtime,
        Store& store);

  void start(GatewayLink& gateways, Recorder* recorder = nullptr);
  // Commits every sector, and then releases the leases.
  void stop();

  void submit(SectorRef sector, std::vector<Command> commands) override;
  void hint_mail() override;

  std::uint64_t seed() const { return membership_.seed; }
  GameTime time() const { return clock_.now(); }
  bool runs_a_sector() const;
  // The database answers, and every sector of the world is running here.
  bool ready() const;
  bool stopped() const { return stopped_; }
  // Once stopped: whether every sector that was running made its last commit.
  bool lost_nothing() const { return lost_nothing_; }

 private:
  struct Holding {
    std::shared_ptr<SectorHost> host;
    Instant taken_at;
    int losses_in_a_row = 0;
  };

  void beat();
  void keep_rounds();
  void mind_leases();
  bool may_lead(const Ownership& first);
  bool take(const Ownership& ownership);
  void poll_mail();
  void prune_ledger();
  void finish_stopping();
  std::shared_ptr<SectorHost> host_of(const std::string& sector) const;

  const World& world_;
  Runtime& runtime_;
  Store& store_;
  const Membership membership_;
  CalendarClock clock_;
  std::optional<HostContext> context_;
  const std::shared_ptr<Lane> heartbeat_lane_;
  const std::shared_ptr<Lane> lane_;
  const std::shared_ptr<Lane> ledger_lane_;

  std::atomic<bool> poll_asked_ = false;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> lost_nothing_ = false;
  std::atomic<Instant> last_beat_ = runtime_.now();
  bool beat_failing_ = false;
  LeaseWatch watch_;
  bool standing_by_ = false;

  // Changed only on `lane_`, which therefore reads it without the lock.
  mutable std::mutex holdings_mutex_;
  std::map<std::string, Holding> holdings_;
};

}  // namespace yonder
