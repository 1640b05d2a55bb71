#include "persistence/migrate.h"

#include <fmt/core.h>

#include "persistence/store.h"
#include "sim/core/require.h"

namespace yonder {

std::span<const Migration> built_in_migrations() {
  static const std::vector<Migration> migrations{
#include "migrations.inc"
  };
  return migrations;
}

void migrate(sql::Connection& connection, std::span<const Migration> migrations) {
  sql::Transaction transaction(connection);
  transaction.allow(sql::endless_patience);  // rewriting a large table may take any time
  // The lock's key is "yonder" in ASCII.
  connection.run_script(R"(
    SET LOCAL lock_timeout = '60s';
    SELECT pg_advisory_xact_lock(x'796f6e646572'::bigint);
    CREATE TABLE IF NOT EXISTS yonder_migrations (
      number     integer PRIMARY KEY,
      name       text NOT NULL,
      applied_at timestamptz NOT NULL DEFAULT now()))");

  const std::int64_t stored =
      connection.run("SELECT max(number) FROM yonder_migrations")[0][0].number();
  const std::int64_t known = std::ssize(migrations);
  if (stored > known)
    throw StoreRefused(fmt::format(
        "the database's schema is version {}, and this program knows only up to {}; run a newer "
        "Yonder",
        stored, known));

  for (std::int64_t number = stored + 1; number <= known; ++number) {
    const Migration& migration = migrations[number - 1];
    require(migration.name.starts_with(fmt::format("{:04}_", number)),
            "migrations are numbered without gaps");
    connection.run_script(migration.script);
    connection.run("INSERT INTO yonder_migrations (number, name) VALUES ($1, $2)",
                   {number, std::string(migration.name)});
  }
  transaction.commit();
}

}  // namespace yonder
