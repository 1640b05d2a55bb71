#include "persistence/database.h"

#include <fmt/core.h>

#include <random>

#include "persistence/migrate.h"
#include "persistence/postgres_archive.h"
#include "persistence/postgres_audit_log.h"
#include "persistence/postgres_registry.h"
#include "persistence/postgres_roster.h"
#include "persistence/postgres_store.h"
#include "persistence/society_archive.h"

namespace yonder {

Database open_database(const std::string& url) {
  // By this name a taker finds the backends of a process that has stalled.
  std::random_device random;
  const std::string settings =
      sql::connection_settings(url, fmt::format("yonder {:08x}{:08x}", random(), random()));

  sql::Connection connection(settings);
  migrate(connection, built_in_migrations());
  return {
      std::make_shared<PostgresStore>(settings),    std::make_shared<PostgresRegistry>(settings),
      std::make_shared<PostgresArchive>(settings),  std::make_shared<PostgresRoster>(settings),
      std::make_shared<PostgresAuditLog>(settings), open_society_archive(settings)};
}

}  // namespace yonder
