// Shards, the calendar that their heartbeats keep, and who owns which sector.

#include <fmt/core.h>

#include "persistence/binding.h"
#include "persistence/postgres_store.h"

namespace yonder {
namespace {

// Returns the stored seed, and holds the world's row so that shards join one at a time.
std::uint64_t enter_world(sql::Connection& connection, const WorldIdentity& world) {
  connection.run(R"(
    INSERT INTO world (name, seed, sectors, started_at, origin_at, origin_time, rate, high_water)
    VALUES ($1, $2, '{}', now(), now(), $3, 0, $3)
    ON CONFLICT DO NOTHING)",
                 {world.name, std::to_string(world.seed), world.calendar.start});
  const sql::Values stored = connection.run("SELECT name, seed FROM world FOR UPDATE").at(0);
  if (stored[0].text() != world.name)
    throw StoreRefused(fmt::format(
        "the database holds the world '{}', not '{}'; give each world a database of its own",
        stored[0].text(), world.name));
  return std::stoull(stored[1].text());
}

void register_sectors(sql::Connection& connection, std::span<const std::string> sectors) {
  // ON CONFLICT would wait for an owner that is in the middle of a commit.
  connection.run(R"(
    WITH listed AS (
      UPDATE world SET sectors = ARRAY(SELECT json_array_elements_text($1)) RETURNING sectors)
    INSERT INTO sectors (name)
    SELECT unnest(sectors) FROM listed EXCEPT SELECT name FROM sectors)",
                 {json_list(sectors)});
}

// Gives the calendar a new origin: where it is while shards run, and otherwise where they left it.
GameTime resume_calendar(sql::Connection& connection, double rate) {
  const sql::Table origin = connection.run(R"(
    UPDATE world
    SET origin_time = greatest(CASE WHEN running THEN calendar_now(world) END, origin_time,
                               high_water, (SELECT max(high_water) FROM shards),
                               (SELECT max(time) FROM sectors)),
        origin_at = clock_timestamp(),
        rate = $1,
        started_at = CASE WHEN running THEN started_at ELSE clock_timestamp() END
    FROM (SELECT EXISTS (SELECT FROM shards
                         WHERE beat_at > clock_timestamp() - $2 * interval '1 ms') AS running) AS s
    RETURNING origin_time)",
                                           {fmt::format("{}", rate), lease_duration.count()});
  return origin.at(0)[0].time();
}

// A shard that was only frozen puts its row back with its next beat.
void forget_dead_shards(sql::Connection& connection) {
  connection.run(R"(
    DELETE FROM shards WHERE id IN (
      SELECT id FROM shards
      WHERE beat_at < clock_timestamp() - interval '1 minute'
        AND NOT EXISTS (SELECT FROM sectors WHERE owner = shards.id)
      FOR UPDATE SKIP LOCKED))");
}

// A frozen client can keep a row locked past every timeout. Only a backend that has a transaction
// id can hold such a lock, so only those are waited for.
void end_backends(sql::Connection& connection, const std::string& sector, Pulse stalled) {
  connection.run(R"(
    SELECT pg_terminate_backend(pid, CASE WHEN backend_xid IS NULL THEN 0 ELSE 2000 END)
    FROM sectors
    JOIN shards ON shards.id = sectors.owner
    JOIN pg_stat_activity USING (application_name)
    WHERE sectors.name = $1 AND shards.id = $2 AND shards.beats = $3
      AND usename = session_user AND application_name <> current_setting('application_name'))",
                 {sector, stalled.shard, stalled.beats});
}

}  // namespace

Membership PostgresStore::join(const std::string& shard_name, const WorldIdentity& world) {
  const auto connection = pool_.borrow();
  sql::Transaction transaction(*connection);
  Membership member{.seed = enter_world(*connection, world)};
  register_sectors(*connection, world.sectors);
  member.now = resume_calendar(*connection, world.calendar.rate);
  forget_dead_shards(*connection);
  const sql::Table added =
      connection->run("INSERT INTO shards (name, high_water) VALUES ($1, $2) RETURNING id",
                      {shard_name, member.now});
  member.shard = added.at(0)[0].number();
  transaction.commit();

  const std::scoped_lock lock(joined_mutex_);
  joined_[member.shard] = shard_name;
  return member;
}

GameTime PostgresStore::beat(ShardId shard, GameTime shard_time) {
  // A beat waits neither for the disk nor for the world's row. A shard is ahead of the calendar
  // when it ran through an outage that another took for a cold start; it then pulls it forward.
  const sql::Table now = heartbeat_.run(R"(
    WITH pulled AS (
      UPDATE world SET origin_time = $3, origin_at = clock_timestamp()
      WHERE EXISTS (SELECT FROM world WHERE calendar_now(world) < $3 FOR UPDATE SKIP LOCKED))
    INSERT INTO shards (id, name, high_water)
    SELECT $1, $2, greatest(calendar_now(world), $3) FROM world
    ON CONFLICT (id) DO UPDATE
    SET beats = shards.beats + 1,
        beat_at = excluded.beat_at,
        high_water = greatest(shards.high_water, excluded.high_water)
    RETURNING high_water, set_config('synchronous_commit', 'off', true))",
                                        {shard, name_of(shard), shard_time});
  if (now.empty()) throw StoreRefused("the database no longer holds a world");
  return now[0][0].time();
}

void PostgresStore::leave(ShardId shard) {
  // Deleting the row releases its sectors.
  pool_.run(R"(
    WITH gone AS (DELETE FROM shards WHERE id = $1 RETURNING high_water)
    UPDATE world SET high_water = greatest(world.high_water, gone.high_water) FROM gone)",
            {shard});
  const std::scoped_lock lock(joined_mutex_);
  joined_.erase(shard);
}

std::vector<Ownership> PostgresStore::ownerships() {
  std::vector<Ownership> all;
  for (const sql::Values& row : pool_.run(R"(
         SELECT sectors.name, owner, beats
         FROM sectors LEFT JOIN shards ON shards.id = owner
         ORDER BY sectors.name)")) {
    Ownership& ownership = all.emplace_back(Ownership{.sector = row[0].text()});
    if (row[1].number() != 0) ownership.owner = Pulse{row[1].number(), row[2].number()};
  }
  return all;
}

std::optional<Lease> PostgresStore::take(ShardId taker, const Ownership& seen) {
  const auto connection = pool_.borrow();
  if (seen.owner && seen.owner->shard != taker) end_backends(*connection, seen.sector, *seen.owner);

  const Pulse pulse = seen.owner.value_or(Pulse{});
  const sql::Table taken = connection->run(R"(
    UPDATE sectors SET owner = $2, epoch = epoch + 1, last_commit = 0
    WHERE name = (
      SELECT name FROM sectors
      WHERE name = $1 AND coalesce(owner, 0) = $3
        AND (owner IS NULL OR owner = $2 OR (SELECT beats FROM shards WHERE id = owner) = $4)
        AND EXISTS (SELECT FROM shards WHERE id = $2)
      FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING epoch)",
                                           {seen.sector, taker, pulse.shard, pulse.beats});
  if (taken.empty()) return std::nullopt;
  return Lease{seen.sector, taken[0][0].number()};
}

std::string PostgresStore::name_of(ShardId shard) {
  const std::scoped_lock lock(joined_mutex_);
  const auto found = joined_.find(shard);
  if (found == joined_.end())
    throw StoreRefused(fmt::format("shard {} has left, or never joined", shard));
  return found->second;
}

}  // namespace yonder
