// The Store on PostgreSQL. Whatever locks a sector's row is a single statement that commits by
// itself: it costs one round trip, and the lock is never held while the server waits for us.
//
// Its calls are in three files: store_loads.cpp, store_commits.cpp and store_mail.cpp.
#pragma once

#include "persistence/connection_pool.h"
#include "persistence/history.h"
#include "persistence/store.h"

namespace yonder {

class PostgresStore final : public Store {
 public:
  explicit PostgresStore(const std::string& settings) : pool_(settings, 6), ledger_(settings, 1) {}

  std::vector<RecordId> unfounded(std::vector<RecordId> ids) override;
  std::optional<StoredSector> load(const Lease& lease, std::span<const Row> founding) override;
  CommitResult commit(const Commit& commit) override;

  std::vector<std::string> sectors_with_mail(ShardId shard) override;
  std::vector<MailRow> read_mail(const std::string& sector, std::span<const MailId> skip,
                                 std::size_t limit) override;
  bool send(const MailRow& mail) override;

  DeathPage deaths(const DeathQuery& query) override {
    return read_deaths(*ledger_.borrow(), query);
  }
  std::int64_t prune_deaths(const Retention& retention, GameTime now, std::int64_t limit) override {
    return remove_old_deaths(*ledger_.borrow(), retention, now, limit);
  }

 private:
  sql::ConnectionPool pool_;
  sql::ConnectionPool ledger_;
};

}  // namespace yonder
