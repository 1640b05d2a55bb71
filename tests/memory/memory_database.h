// A database in memory that keeps the contract of the PostgreSQL one, for clusters that run on one
// thread. It is deterministic: its tables are ordered, its time is what `clock` says, and it calls
// those who listen for hints at once, after the change. Only one thread may use it at a time.
//
// A row's JSON is kept as it came, and is not checked against a schema.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "persistence/joining.h"
#include "persistence/registry.h"
#include "persistence/roster.h"
#include "persistence/store.h"

namespace yonder::test {

struct MemoryTables {
  using Moment = std::chrono::milliseconds;  // by the database's clock

  struct RecordRow {
    std::string sector;
    bool arriving = false;
    std::string json;
  };
  struct WaitingMail {
    MailRow row;
    std::optional<std::string> parked;
  };
  struct SectorRow {
    Ownership ownership;
    std::int64_t last_commit = 0;
    std::optional<GameTime> time;
    std::string near_cells = "[]";
    std::int32_t strikes = 0;
    std::optional<Moment> struck_at;
    std::int64_t struck_epoch = 0;
  };
  struct ShardRow {
    ShardEntry entry;  // whose `silence` is not kept
    Moment beat_at{0};
    GameTime high_water;
  };
  struct WorldRow {
    std::string name;
    std::uint64_t seed = 0;
    Moment origin_at{0};
    GameTime origin_time;
    double rate = 0;
    GameTime high_water;
  };

  std::optional<WorldRow> world;
  std::vector<GenerationEntry> generations;
  std::map<ShardId, ShardRow> shards;
  std::map<std::string, SectorRow> sectors;
  std::map<RecordId, RecordRow> records;
  std::map<MailId, WaitingMail> mail;
  // As JSON.
  std::map<RecordId, std::string> deaths;
  std::map<RecordId, std::string> successions;
  std::map<RecordId, std::string> acts;
  std::vector<std::string> transfers;  // in the order stored
};

// A test takes one out to show that its checks notice.
struct Safeguards {
  bool fence = true;        // without it, any lease loads and commits
  bool retry_guard = true;  // without it, a commit that is tried again is stored again
};

class MemoryDatabase final : public Store, public Registry, public Roster {
 public:
  using Clock = std::function<std::chrono::milliseconds()>;

  explicit MemoryDatabase(Clock clock, Safeguards safeguards = {})
      : clock_(std::move(clock)), safeguards_(safeguards) {}

  const MemoryTables& tables() const { return tables_; }

  // In memory_store.cpp.
  std::optional<StoredSector> load(const Lease& lease, std::span<const Row> founding) override;
  CommitResult commit(const Commit& commit) override;
  std::vector<std::string> sectors_with_mail(ShardId shard) override;
  std::vector<MailRow> read_mail(const std::string& sector, std::span<const MailId> skip,
                                 std::size_t limit) override;
  bool send(const MailRow& mail) override;

  // In memory_queries.cpp.
  DeathPage deaths(const DeathQuery& query) override;
  std::int64_t prune_deaths(const Retention& retention, GameTime now, std::int64_t limit) override;
  std::vector<CharacterEntry> characters_of(const std::string& account) override;
  std::optional<CharacterEntry> named(const std::string& name_key) override;
  std::int64_t earlier_bearers(const std::string& name_key) override;
  Obstacles obstacles_for(const std::string& account) override;
  Enrolment enrol(const std::string& account, std::int32_t limit, const Row& character,
                  const MailRow& arrival) override;

  // In memory_shards.cpp and memory_sectors.cpp.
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

 private:
  using SectorRow = MemoryTables::SectorRow;

  SectorRow* find_sector(const std::string& name);
  SectorRow* behind_fence(const Lease& lease);
  void check(const Commit& commit) const;
  void check_address(const MailRow& mail) const;
  void apply(const Commit& commit);
  void post(const MailRow& mail);
  // The sector that the mail is for, or that its record is in or on its way to. Null for none.
  const std::string* destination(const MailRow& mail) const;
  // The sector that may read it now. Null for none.
  const std::string* reader(const MemoryTables::WaitingMail& mail) const;

  std::vector<RunningShard> running_shards() const;
  ShardEntry& own_entry(ShardId shard);
  void begin_generation(const ShardIdentity& shard, const WorldIdentity& world);
  GameTime resume_calendar(double rate, bool running);
  GameTime calendar_now() const;
  void forget_silent_shards();
  bool update_and_hint(const std::string& sector, const std::function<void(SectorRow&)>& change);
  void hint(ShardId shard, Hint what);
  void hint_mail(const MailRow& mail);
  void hint_placement();

  Clock clock_;
  Safeguards safeguards_;
  MemoryTables tables_;
  ShardId last_shard_ = 0;
  MailId last_mail_ = 0;
  std::map<ShardId, ShardEntry> joined_;  // each as it knew itself at its last beat
  std::map<ShardId, std::function<void(Hint)>> listeners_;
};

}  // namespace yonder::test
