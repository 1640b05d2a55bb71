// One process's connection to the database. Each call is a request and a reply, which take time on
// the caller's lane. Either may be lost, and a request outlives the process that made it.
#pragma once

#include <functional>

#include "tests/cluster/simulation/backend.h"

namespace yonder::cluster {

// It must outlive the scheduler's run.
class DatabaseLine : public Store, public Registry, public Roster {
 public:
  DatabaseLine(Scheduler& scheduler, Findings& findings, Backend& backend, Process& process)
      : scheduler_(scheduler), findings_(findings), backend_(backend), process_(process) {}

  Time requests_lost_until{};
  Time replies_lost_until{};

  std::optional<StoredSector> load(const Lease& lease, std::span<const Row> founding) override;
  CommitResult commit(const Commit& commit) override;
  std::vector<std::string> sectors_with_mail(ShardId shard) override;
  std::vector<MailRow> read_mail(const std::string& sector, std::span<const MailId> skip,
                                 std::size_t limit) override;
  bool send(const MailRow& mail) override;
  DeathPage deaths(const DeathQuery& query) override;
  std::int64_t prune_deaths(const Retention& retention, GameTime now, std::int64_t limit) override;

  Membership join(const ShardIdentity& shard, const WorldIdentity& world) override;
  Generation adopt(ShardId shard, const WorldIdentity& world) override;
  GameTime beat(ShardId shard, GameTime shard_time, const ShardReport& report) override;
  void leave(ShardId shard) override;
  ClusterSurvey survey() override;
  std::vector<ShardEntry> shards() override;
  std::optional<Lease> take(ShardId taker, const std::string& sector,
                            std::optional<Pulse> seen) override;
  void hand_over(const Lease& lease, ShardId heir) override;
  void blame(const Lease& lease, const std::string& why) override;
  void announce_mail() override;
  void listen(ShardId shard, std::function<void(Hint)> heard) override;
  bool order_move(const std::string& sector, const std::optional<MoveOrder>& order) override;
  bool pin(const std::string& sector, const std::string& shard_name) override;
  bool drain(const std::string& shard_name, std::optional<FightWait> wait) override;
  bool lift_quarantine(const std::string& sector) override;

  std::vector<CharacterEntry> characters_of(const std::string& account) override;
  std::optional<CharacterEntry> named(const std::string& name_key) override;
  std::int64_t earlier_bearers(const std::string& name_key) override;
  Obstacles obstacles_for(const std::string& account) override;
  Enrolment enrol(const std::string& account, std::int32_t limit, const Row& character,
                  const MailRow& arrival) override;

 private:
  enum class Fate : std::uint8_t { answered, request_lost, reply_lost, late };

  // Each runs the effect at the database, maybe after the call has returned, so it owns what it
  // uses.
  void call(const char* name, Task effect);
  auto ask(const char* name, auto effect);

  Fate draw_fate();
  bool apply(const char* name, const Task& effect);
  CommitResult store(const Commit& commit);

  Scheduler& scheduler_;
  Findings& findings_;
  Backend& backend_;
  Process& process_;
  ShardId shard_ = 0;
  // The database rightly refuses a late beat or adoption that the shard's leaving has overtaken.
  bool has_left_ = false;
};

}  // namespace yonder::cluster
