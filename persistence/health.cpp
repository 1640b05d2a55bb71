#include "persistence/health.h"

#include <string_view>

#include "persistence/registry.h"

namespace yonder {
namespace {

constexpr std::string_view health_statement = R"(
  WITH pulses AS (
    SELECT id, generation, beat_at > clock_timestamp() - $1 * interval '1 ms' AS beating
    FROM shards)
  SELECT of_shards.*, of_sectors.*, waiting, parked,
         CASE WHEN waiting > 0 THEN greatest(0, floor(1000 * extract(
           epoch FROM clock_timestamp() - greatest(oldest, (SELECT started_at FROM world))))) END,
         pg_database_size(current_database())
  FROM (SELECT count(*) FILTER (WHERE beating), count(*) FILTER (WHERE NOT beating),
               count(DISTINCT generation) FILTER (WHERE beating)
        FROM pulses) AS of_shards (beating, silent, generations),
       (SELECT count(*) FILTER (WHERE quarantine IS NULL AND beating),
               count(*) FILTER (WHERE quarantine IS NULL AND beating IS NOT TRUE),
               count(quarantine)
        FROM sectors LEFT JOIN pulses ON id = owner) AS of_sectors (leased, orphaned, quarantined),
       (SELECT count(*) FILTER (WHERE parked IS NULL), count(parked),
               min(sent_at) FILTER (WHERE parked IS NULL)
        FROM mail) AS of_mail (waiting, parked, oldest))";

}  // namespace

HealthReader::HealthReader(const std::string& url)
    : pool_(sql::connection_settings(url, "yonder-metrics"), 1, sql::short_patience) {}

ClusterHealth HealthReader::read() {
  const sql::Values row = pool_.run(health_statement, {lease_duration.count()}).at(0);
  return {.beating_shards = row[0].number(),
          .silent_shards = row[1].number(),
          .generations = row[2].number(),
          .leased_sectors = row[3].number(),
          .orphaned_sectors = row[4].number(),
          .quarantined_sectors = row[5].number(),
          .waiting_mail = row[6].number(),
          .parked_mail = row[7].number(),
          .mail_age = std::chrono::milliseconds(row[8].number()),
          .database_bytes = row[9].number()};
}

}  // namespace yonder
