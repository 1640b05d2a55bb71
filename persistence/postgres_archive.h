// The Archive on PostgreSQL. It has connections of its own, so that no question of an operator's
// can keep a commit waiting.
#pragma once

#include "persistence/archive.h"
#include "persistence/connection_pool.h"

namespace yonder {

class PostgresArchive final : public Archive {
 public:
  explicit PostgresArchive(const std::string& settings) : pool_(settings, 2) {}

  std::vector<SectorEntry> sectors() override;
  std::optional<RecordOwner> sector_of(RecordId record) override;
  DeathPage deaths(const DeathQuery& query) override;
  SuccessionPage successions(const SuccessionQuery& query) override;
  std::vector<EventEntry> events() override;
  std::vector<ScenarioRecord> scenarios(const std::string& scenario) override;
  std::vector<Flag> flags() override;
  std::vector<RoleEntry> roles() override;
  std::vector<Act> find_acts(std::span<const RecordId> acts) override;
  std::vector<std::string> audit() override;  // in audit.cpp

  // In postgres_archive_items.cpp.
  RecordId find_player(const std::string& name_key) override;
  std::optional<HolderEntry> find_holder(RecordId holder) override;
  TransferPage transfers(const TransferQuery& query) override;
  std::vector<ItemTotal> item_totals(const std::string& item) override;

 private:
  sql::ConnectionPool pool_;
};

}  // namespace yonder
