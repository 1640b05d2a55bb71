// Who owns which sector, and what operators have ordered. Each change is one statement.

#include <fmt/core.h>

#include <array>

#include "persistence/binding.h"
#include "persistence/postgres_registry.h"

namespace yonder {
namespace {

// A frozen client can keep a row locked past every timeout. Only a backend that has a transaction
// id can hold such a lock, so only those are waited for. A copy of a database names the original's
// shards, which must be left alone.
void end_backends(sql::Connection& connection, const std::string& sector, Pulse stalled) {
  try {
    connection.run(R"(
      SELECT pg_terminate_backend(pid, CASE WHEN backend_xid IS NULL THEN 0 ELSE 2000 END)
      FROM sectors
      JOIN shards ON shards.id = sectors.owner
      JOIN pg_stat_activity USING (application_name)
      WHERE sectors.name = $1 AND shards.id = $2 AND shards.beats = $3
        AND datname = current_database()
        AND usename = session_user AND application_name <> current_setting('application_name'))",
                   {sector, stalled.shard, stalled.beats});
  } catch (const StoreRefused&) {  // NOLINT(bugprone-empty-catch)
    // This role may not. The epoch fences all the same, once the row is free.
  }
}

constexpr std::string_view take_statement = R"(
  WITH taken AS (
    UPDATE sectors
    SET owner = taker.id, epoch = epoch + 1, last_commit = 0,
        generation = greatest(sectors.generation, taker.generation),
        move_to = nullif(move_to, taker.name)
    FROM shards AS taker
    WHERE taker.id = $2 AND sectors.name = (
      SELECT name FROM sectors
      WHERE name = $1 AND coalesce(owner, 0) = $3 AND quarantine IS NULL
        AND (owner IS NULL OR owner = $2 OR (SELECT beats FROM shards WHERE id = owner) = $4)
      FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING epoch),
  offered AS (
    UPDATE mail SET parked = NULL WHERE id = ANY (ARRAY(
      SELECT id FROM mail
      WHERE parked IS NOT NULL AND EXISTS (SELECT FROM taken)
        AND coalesce(to_sector, (SELECT sector FROM records WHERE id = to_record)) = $1
      FOR NO KEY UPDATE SKIP LOCKED)))
  SELECT epoch FROM taken)";

}  // namespace

std::optional<Lease> PostgresRegistry::take(ShardId taker, const std::string& sector,
                                            std::optional<Pulse> seen) {
  const auto connection = takes_.borrow();
  const bool from_another = seen && seen->shard != taker;
  std::unique_lock lock(mutex_);
  const bool ended = last_ended_ == seen;
  lock.unlock();
  if (from_another && !ended) end_backends(*connection, sector, *seen);

  const Pulse pulse = seen.value_or(Pulse{});
  const sql::Table taken =
      connection->run(take_statement, {sector, taker, pulse.shard, pulse.beats});
  // Its other sectors follow without another search for backends, unless one turns out locked.
  lock.lock();
  if (from_another) last_ended_ = taken.empty() ? std::nullopt : seen;
  if (taken.empty()) return std::nullopt;
  return Lease{sector, taken[0][0].number()};
}

void PostgresRegistry::hand_over(const Lease& lease, ShardId heir) {
  update_and_hint(R"(
    WITH heir AS (SELECT id, name FROM shards WHERE id = $3 FOR KEY SHARE)
    UPDATE sectors
    SET owner = (SELECT id FROM heir), epoch = epoch + 1, last_commit = 0,
        move_to = nullif(move_to, (SELECT name FROM heir))
    WHERE name = $1 AND epoch = $2)",
                  {lease.sector, lease.epoch, heir});
}

void PostgresRegistry::blame(const Lease& lease, const std::string& why) {
  // As JSON, since no text, however odd, may keep a strike from counting.
  const std::array reason{quarantine_reason(why)};
  update_and_hint(R"(
    UPDATE sectors
    SET (strikes, struck_at, struck_epoch, quarantine, owner, epoch) = (
      SELECT count, clock_timestamp(), epoch,
             CASE WHEN count >= $4 THEN $3::jsonb ->> 0 END,
             CASE WHEN count < $4 THEN owner END,
             CASE WHEN count < $4 THEN epoch ELSE epoch + 1 END
      FROM (SELECT CASE WHEN struck_at > clock_timestamp() - $5 * interval '1 minute'
                        THEN strikes + 1 ELSE 1 END AS count) AS struck)
    WHERE name = $1 AND epoch = $2 AND struck_epoch < epoch AND quarantine IS NULL)",
                  {lease.sector, lease.epoch, without_nuls(json_list(reason)),
                   strikes_to_quarantine, strikes_last.count()});
}

bool PostgresRegistry::order_move(const std::string& sector,
                                  const std::optional<MoveOrder>& order) {
  const MoveOrder move = order.value_or(MoveOrder{});
  return update_and_hint(
      "UPDATE sectors SET move_to = nullif($2, ''), move_wait_ms = $3 WHERE name = $1",
      {sector, move.to_shard, move.wait.count()});
}

bool PostgresRegistry::pin(const std::string& sector, const std::string& shard_name) {
  return update_and_hint("UPDATE sectors SET pinned_to = nullif($2, '') WHERE name = $1",
                         {sector, shard_name});
}

bool PostgresRegistry::drain(const std::string& shard_name, std::optional<FightWait> wait) {
  return update_and_hint("UPDATE shards SET drain_wait_ms = nullif($2, '')::bigint WHERE name = $1",
                         {shard_name, wait ? std::to_string(wait->count()) : ""});
}

bool PostgresRegistry::lift_quarantine(const std::string& sector) {
  return update_and_hint("UPDATE sectors SET quarantine = NULL, strikes = 0 WHERE name = $1",
                         {sector});
}

// Says whether the update found a row, and hints only if it did.
bool PostgresRegistry::update_and_hint(std::string_view update, const sql::Values& parameters) {
  return !orders_.run(fmt::format("{} RETURNING {}", update, hint_placement), parameters).empty();
}

}  // namespace yonder
