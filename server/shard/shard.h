// A shard leases sectors and runs them. It keeps one heartbeat for all its leases, and asks once
// for all of them who has mail, so that idle sectors cost the database nothing.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "server/shard/steward.h"

namespace yonder {

// `fingerprint` tells its content from any other.
WorldIdentity identity_of(const World& world, std::uint64_t seed, std::string fingerprint);

// Stop the runtime before destroying it. Any thread may call.
class Shard : public Inlet {
 public:
  // Joins the registry, and throws as it does. A database that holds the world keeps its seed.
  Shard(std::shared_ptr<const World> world, const WorldIdentity& world_identity,
        const ShardIdentity& identity, Runtime& runtime, Store& store, Registry& registry);
  ~Shard() override;

  void start(Outlets& outlets, Observers observers = {}, const Patience& patience = {});
  // Commits each sector and hands it over, once its players' fights or the wait have ended. What no
  // other shard can have is committed at once. Then it releases its leases.
  void stop(FightWait wait = {});

  void submit(SectorRef sector, std::int64_t epoch, std::vector<Command> commands) override;

  void adopt(Adoption adoption) { steward_->adopt(std::move(adoption)); }
  void visit(const std::string& sector, Visitor visitor) const;

  // As it was when it joined.
  const Membership& membership() const { return membership_; }
  GameTime time() const { return clock_.now(); }
  // Whether another shard would go on if this one stopped.
  bool has_company() const { return steward_ && steward_->has_company(); }
  // The database answers, and the sectors that it took first have loaded.
  bool ready() const;
  bool stopped() const { return stopped_; }
  // Once stopped: whether every sector that was running made its last commit.
  bool lost_nothing() const { return stopped_ && !steward_->lost_any(); }
  // A tick has not ended for half a minute. The sector has been blamed, and only the end of the
  // process frees its thread.
  bool is_stuck() const { return stuck_; }

 private:
  void keep_beating();
  void beat();
  void beat_soon();
  void keep_polling();
  void poll_soon();
  void announce_soon();
  void prune_ledger();
  void leave();

  CurrentWorld world_;
  Runtime& runtime_;
  Store& store_;
  Registry& registry_;
  const Membership membership_;
  CalendarClock clock_;
  const std::shared_ptr<Lane> heartbeat_lane_;
  const std::shared_ptr<Lane> mail_lane_;
  const std::shared_ptr<Lane> ledger_lane_;
  std::optional<HostContext> context_;
  Holdings holdings_;
  std::optional<Steward> steward_;

  std::atomic<bool> beat_asked_ = false;
  std::atomic<bool> poll_asked_ = false;
  std::atomic<bool> announcement_asked_ = false;
  mutable std::atomic<bool> warmed_up_ = false;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> leaving_ = false;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> stuck_ = false;
  std::atomic<Instant> last_beat_ = runtime_.now();
  bool beat_failing_ = false;
};

}  // namespace yonder
