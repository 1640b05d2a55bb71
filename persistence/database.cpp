#include "persistence/database.h"

#include <fmt/core.h>

#include <random>

#include "persistence/migrate.h"
#include "persistence/postgres_account_book.h"
#include "persistence/postgres_archive.h"
#include "persistence/postgres_audit_log.h"
#include "persistence/postgres_noticeboard.h"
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
  return {.store = std::make_shared<PostgresStore>(settings),
          .registry = std::make_shared<PostgresRegistry>(settings),
          .archive = std::make_shared<PostgresArchive>(settings),
          .roster = std::make_shared<PostgresRoster>(settings),
          .audit_log = std::make_shared<PostgresAuditLog>(settings),
          .accounts = std::make_shared<PostgresAccountBook>(settings),
          .society = open_society_archive(settings),
          .noticeboard = std::make_shared<PostgresNoticeboard>(settings)};
}

}  // namespace yonder
