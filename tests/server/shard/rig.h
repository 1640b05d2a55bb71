// Real shards on a real PostgreSQL, on one thread and a clock that the test turns.
#pragma once

#include <functional>

#include "persistence/database.h"
#include "server/shard/shard.h"
#include "tests/stage/sketch.h"
#include "tests/support/database.h"
#include "tests/support/manual_runtime.h"

namespace yonder::test {

// Passes calls on, unless the test has cut it off or has plans for the next commit.
class UnreliableStore : public Store {
 public:
  explicit UnreliableStore(const std::string& url) : real_(open_database(url).store) {}

  bool away = false;
  bool ledger_away = false;
  std::function<void(const Commit&)> before_commit;
  std::function<void(const Commit&)> after_commit;
  int calls = 0;

  Membership join(const std::string& name, const WorldIdentity& world) override {
    return reach().join(name, world);
  }
  GameTime beat(ShardId shard, GameTime time) override { return reach().beat(shard, time); }
  void leave(ShardId shard) override { reach().leave(shard); }
  std::vector<Ownership> ownerships() override { return reach().ownerships(); }
  std::optional<Lease> take(ShardId taker, const Ownership& seen) override {
    return reach().take(taker, seen);
  }
  std::optional<StoredSector> load(const Lease& lease, std::span<const Row> founding) override {
    return reach().load(lease, founding);
  }
  CommitResult commit(const Commit& commit) override {
    if (before_commit) before_commit(commit);
    const CommitResult result = reach().commit(commit);
    if (after_commit) after_commit(commit);
    return result;
  }
  std::vector<std::string> sectors_with_mail(ShardId shard) override {
    return reach().sectors_with_mail(shard);
  }
  std::vector<MailRow> read_mail(const std::string& sector, std::span<const MailId> skip,
                                 std::size_t limit) override {
    return reach().read_mail(sector, skip, limit);
  }
  bool send(const MailRow& mail) override { return real_->send(mail); }
  DeathPage deaths(const DeathQuery& query) override {
    if (ledger_away) throw StoreUnavailable("the test has cut the ledger off");
    return reach().deaths(query);
  }
  std::int64_t prune_deaths(const Retention& retention, GameTime now, std::int64_t limit) override {
    return reach().prune_deaths(retention, now, limit);
  }

 private:
  Store& reach() {
    ++calls;
    if (away) throw StoreUnavailable("the test has cut it off");
    return *real_;
  }

  std::shared_ptr<Store> real_;
};

// A shard, and what a gateway would have heard from it.
struct Node : GatewayLink {
  Node(const Sketch& sketch, ManualRuntime& runtime, const std::string& url)
      : world(sketch.load()), store(url), shard(*world, 1, "test", runtime, store) {
    shard.start(*this);
  }

  void publish(std::shared_ptr<const Frame> frame) override {
    ++frames;
    for (const HeardLine& line : frame->lines) lines.push_back(line.text);
    for (const CellChanges& cell : frame->cells) entrants += cell.entered.size();
    for (const PlayerStatus& latest : frame->players) {
      status = latest;
      sector = frame->sector;
    }
  }
  void confirm(Confirmations confirmations) override {
    for (const AcceptedLogin& accepted : confirmations.logins) login = accepted.login;
    for (const PlayerReceipt& issued : confirmations.receipts) receipts.push_back(issued.receipt);
  }
  void report(SectorRef ref, SectorCondition condition) override {
    conditions[world->atlas.sectors[ref].name] = condition;
  }

  std::shared_ptr<const World> world;
  UnreliableStore store;
  Shard shard;

  // Of the one player.
  PlayerStatus status;
  SectorRef sector;
  std::int64_t login = 0;
  std::vector<Receipt> receipts;
  std::vector<std::string> lines;
  std::map<std::string, SectorCondition> conditions;
  int frames = 0;
  std::size_t entrants = 0;
};

}  // namespace yonder::test
