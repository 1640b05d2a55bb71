#pragma once

#include <functional>
#include <map>

#include "persistence/registry.h"

namespace yonder::test {

// Carries hints on the test's own thread, whatever the database.
struct Bell {
  void ring(Hint hint) const {
    for (const auto& [shard, heard] : listeners)
      if (heard && !broken) heard(hint);
  }

  std::map<ShardId, std::function<void(Hint)>> listeners;
  bool broken = false;
};

// One shard's line to a database. It passes calls on, unless the test has cut it off or has plans
// for the next commit.
class Line : public Store, public Registry {
 public:
  Line(std::shared_ptr<Store> store, std::shared_ptr<Registry> registry, Bell& bell)
      : store_(std::move(store)), registry_(std::move(registry)), bell_(bell) {}

  bool away = false;
  bool ledger_away = false;
  std::function<void(const Commit&)> before_commit;
  std::function<void(const Commit&)> after_commit;
  int calls = 0;

  std::optional<StoredSector> load(const Lease& lease, std::span<const Row> founding) override {
    return reach(store_).load(lease, founding);
  }
  CommitResult commit(const Commit& commit) override {
    if (before_commit) before_commit(commit);
    const CommitResult result = reach(store_).commit(commit);
    if (after_commit) after_commit(commit);
    return result;
  }
  std::vector<std::string> sectors_with_mail(ShardId shard) override {
    return reach(store_).sectors_with_mail(shard);
  }
  std::vector<MailRow> read_mail(const std::string& sector, std::span<const MailId> skip,
                                 std::size_t limit) override {
    return reach(store_).read_mail(sector, skip, limit);
  }
  bool send(const MailRow& mail) override {
    const bool sent = store_->send(mail);
    bell_.ring(Hint::mail);
    return sent;
  }
  DeathPage deaths(const DeathQuery& query) override {
    if (ledger_away) throw StoreUnavailable("the test has cut the ledger off");
    return reach(store_).deaths(query);
  }
  std::int64_t prune_deaths(const Retention& retention, GameTime now, std::int64_t limit) override {
    return reach(store_).prune_deaths(retention, now, limit);
  }

  Membership join(const ShardIdentity& shard, const WorldIdentity& world) override {
    return reach(registry_).join(shard, world);
  }
  Generation adopt(ShardId shard, const WorldIdentity& world) override {
    return reach(registry_).adopt(shard, world);
  }
  GameTime beat(ShardId shard, GameTime time, const ShardReport& report) override {
    return reach(registry_).beat(shard, time, report);
  }
  void leave(ShardId shard) override {
    reach(registry_).leave(shard);
    bell_.ring(Hint::placement);
  }
  ClusterSurvey survey() override { return reach(registry_).survey(); }
  std::vector<ShardEntry> shards() override { return reach(registry_).shards(); }
  std::optional<Lease> take(ShardId taker, const std::string& sector,
                            std::optional<Pulse> seen) override {
    return reach(registry_).take(taker, sector, seen);
  }
  void hand_over(const Lease& lease, ShardId heir) override {
    reach(registry_).hand_over(lease, heir);
    bell_.ring(Hint::placement);
  }
  void blame(const Lease& lease, const std::string& why) override {
    reach(registry_).blame(lease, why);
  }
  void announce_mail() override { bell_.ring(Hint::mail); }
  void listen(ShardId shard, std::function<void(Hint)> heard) override {
    bell_.listeners[shard] = std::move(heard);
  }
  bool order_move(const std::string& sector, const std::optional<MoveOrder>& order) override {
    return reach(registry_).order_move(sector, order);
  }
  bool pin(const std::string& sector, const std::string& shard) override {
    return reach(registry_).pin(sector, shard);
  }
  bool drain(const std::string& shard, std::optional<FightWait> wait) override {
    return reach(registry_).drain(shard, wait);
  }
  bool lift_quarantine(const std::string& sector) override {
    return reach(registry_).lift_quarantine(sector);
  }

 private:
  template <class Real>
  Real& reach(const std::shared_ptr<Real>& real) {
    ++calls;
    if (away) throw StoreUnavailable("the test has cut it off");
    return *real;
  }

  std::shared_ptr<Store> store_;
  std::shared_ptr<Registry> registry_;
  Bell& bell_;
};

}  // namespace yonder::test
