// The Registry on PostgreSQL. Calls that could hold each other up have separate connections, and
// none is shared with commits.
//
// Its calls are in three files: registry_shards.cpp, registry_survey.cpp and registry_sectors.cpp.
#pragma once

#include <map>
#include <mutex>

#include "persistence/connection_pool.h"
#include "persistence/hints.h"
#include "persistence/registry.h"

namespace yonder {

// As the column `shards.report` holds it.
std::string report_as_json(const ShardReport& report);

class PostgresRegistry final : public Registry {
 public:
  explicit PostgresRegistry(const std::string& settings)
      : heartbeat_(settings, 1, sql::short_patience),
        looks_(settings, 2, sql::short_patience),
        takes_(settings, 2),
        orders_(settings, 2),
        hints_(settings) {}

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

  void announce_mail() override { hint_all_mail(*looks_.borrow()); }
  void listen(ShardId shard, std::function<void(Hint)> heard) override {
    hints_.listen(shard, std::move(heard));
  }

  bool order_move(const std::string& sector, const std::optional<MoveOrder>& order) override;
  bool pin(const std::string& sector, const std::string& shard_name) override;
  bool drain(const std::string& shard_name, std::optional<FightWait> wait) override;
  bool lift_quarantine(const std::string& sector) override;

 private:
  // What a shard of this process needs to put its row back, should others have forgotten it.
  struct OwnRow {
    ShardIdentity identity;
    Generation generation = 0;
    std::int64_t beats = 0;
    std::string drain_wait_ms;  // empty for null
  };

  OwnRow& own_row(ShardId shard);  // under the mutex
  OwnRow row_for_next_beat(ShardId shard);
  bool update_and_hint(std::string_view update, const sql::Values& parameters);

  sql::ConnectionPool heartbeat_;
  sql::ConnectionPool looks_;   // these lock no row
  sql::ConnectionPool takes_;   // these skip a locked one
  sql::ConnectionPool orders_;  // these wait for it
  HintListener hints_;

  std::mutex mutex_;
  std::map<ShardId, OwnRow> joined_;
  std::optional<Pulse> last_ended_;  // the stalled shard whose backends need no ending again
};

}  // namespace yonder
