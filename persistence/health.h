// What the database can say of the whole cluster's health, in one statement.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "persistence/connection_pool.h"

namespace yonder {

struct ClusterHealth {
  std::int64_t beating_shards = 0;
  std::int64_t silent_shards = 0;  // for longer than a lease
  std::int64_t generations = 0;    // among the shards that beat

  std::int64_t leased_sectors = 0;
  std::int64_t orphaned_sectors = 0;  // with no owner or a silent one, and not quarantined
  std::int64_t quarantined_sectors = 0;

  std::int64_t waiting_mail = 0;
  std::int64_t parked_mail = 0;
  // Of the oldest that waits, and not counting the time before the last cold start.
  std::chrono::milliseconds mail_age{0};

  std::int64_t database_bytes = 0;
};

// It has a connection of its own, so it neither waits for a commit nor delays one.
class HealthReader {
 public:
  explicit HealthReader(const std::string& url);

  // Blocks for a few seconds at most, and throws as Store's calls do.
  ClusterHealth read();

 private:
  sql::ConnectionPool pool_;
};

}  // namespace yonder
