// Shards that join, beat and leave, and the calendar that their heartbeats keep.

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "persistence/binding.h"
#include "persistence/joining.h"
#include "persistence/postgres_registry.h"

namespace yonder {
namespace {

using Json = nlohmann::json;

// Returns the stored seed, and holds the world's row so that shards join one at a time.
std::uint64_t enter_world(sql::Connection& connection, const WorldIdentity& world) {
  connection.run(R"(
    INSERT INTO world (name, seed, started_at, origin_at, origin_time, rate, high_water)
    VALUES ($1, $2, now(), now(), $3, 0, $3)
    ON CONFLICT DO NOTHING)",
                 {world.name, std::to_string(world.seed), world.calendar.start});
  const sql::Values stored = connection.run("SELECT name, seed FROM world FOR UPDATE").at(0);
  require_same_world(stored[0].text(), world);
  return std::stoull(stored[1].text());
}

GenerationEntry generation_in(const sql::Values& row) {
  GenerationEntry entry{.number = row[0].number(), .version = row[1].text()};
  entry.world.fingerprint = row[2].text();
  entry.world.calendar.rate = Json::parse(row[3].text()).get<double>();
  Json::parse(row[4].text()).get_to(entry.world.sectors);
  Json::parse(row[5].text()).get_to(entry.world.sector_of_map);
  return entry;
}

std::optional<GenerationEntry> latest_generation(sql::Connection& connection) {
  const sql::Table found = connection.run(R"(
    SELECT number, version, fingerprint, rate, sectors, sector_of_map
    FROM generations ORDER BY number DESC LIMIT 1)");
  return found.empty() ? std::nullopt : std::optional(generation_in(found[0]));
}

std::vector<RunningShard> running_shards(sql::Connection& connection) {
  const sql::Table rows = connection.run(R"(
    SELECT number, version, fingerprint, rate, sectors, sector_of_map,
           name, oldest_protocol, newest_protocol
    FROM shards JOIN generations ON number = generation
    WHERE beat_at > clock_timestamp() - $1 * interval '1 ms' ORDER BY id)",
                                         {lease_duration.count()});
  std::vector<RunningShard> running;
  running.reserve(rows.size());
  for (const sql::Values& row : rows) {
    const Protocols protocols{static_cast<std::int32_t>(row[7].number()),
                              static_cast<std::int32_t>(row[8].number())};
    running.push_back({{.name = row[6].text(), .version = row[1].text(), .protocols = protocols},
                       generation_in(row)});
  }
  return running;
}

// It touches only the rows that it must, since their owners' commits wait for it.
void begin_generation(sql::Connection& connection, Generation number, const ShardIdentity& shard,
                      const WorldIdentity& world) {
  connection.run(R"(
    WITH added AS (
      INSERT INTO generations (number, version, fingerprint, rate, sectors, sector_of_map)
      VALUES ($1, $2, $3, $4, $5, $6))
    INSERT INTO sectors (name, generation)
    SELECT name, $1 FROM (
      SELECT jsonb_array_elements_text($5)
      EXCEPT SELECT jsonb_array_elements_text(sectors) FROM generations WHERE number = $1 - 1
    ) AS brought (name)
    ON CONFLICT (name) DO UPDATE SET generation = excluded.generation)",
                 {number, shard.version, world.fingerprint, fmt::format("{}", world.calendar.rate),
                  json_list(world.sectors), json_object(world.sector_of_map)});
  connection.run("UPDATE sectors SET quarantine = NULL, strikes = 0 WHERE quarantine IS NOT NULL");
}

// Gives the calendar a new origin: where it is while shards run, and otherwise where they left it.
GameTime resume_calendar(sql::Connection& connection, double rate, bool running) {
  const sql::Table origin = connection.run(R"(
    UPDATE world
    SET origin_time = greatest(CASE WHEN $2 THEN calendar_now(world) END, origin_time,
                               high_water, (SELECT max(high_water) FROM shards),
                               (SELECT max(time) FROM sectors)),
        origin_at = clock_timestamp(),
        rate = $1,
        started_at = CASE WHEN $2 THEN started_at ELSE clock_timestamp() END
    RETURNING origin_time)",
                                           {fmt::format("{}", rate), running ? 1 : 0});
  return origin.at(0)[0].time();
}

// A beat waits neither for the disk nor for the world's row. A shard is ahead of the calendar when
// it ran through an outage that another took for a cold start; it then pulls it forward. The
// shard's own row is written before the others are looked at, so two beats cannot deadlock.
constexpr std::string_view beat_statement = R"(
  WITH pulled AS (
    UPDATE world SET origin_time = $2, origin_at = clock_timestamp()
    WHERE EXISTS (SELECT FROM world WHERE calendar_now(world) < $2 FOR UPDATE SKIP LOCKED)),
  forgotten AS (
    DELETE FROM shards WHERE id = ANY (ARRAY(
      SELECT id FROM shards
      WHERE id <> $1 AND beat_at < clock_timestamp() - $11 * interval '1 ms'
        AND NOT EXISTS (SELECT FROM sectors WHERE owner = shards.id)
      FOR UPDATE SKIP LOCKED)))
  INSERT INTO shards (id, high_water, report, name, link_address, oldest_protocol, newest_protocol,
                      generation, beats, drain_wait_ms)
  SELECT $1, greatest(calendar_now(world), $2), $3, $4, $5, $6, $7, $8, $9, nullif($10, '')::bigint
  FROM world
  ON CONFLICT (id) DO UPDATE
  SET beats = greatest(shards.beats + 1, excluded.beats),
      beat_at = excluded.beat_at,
      high_water = greatest(shards.high_water, excluded.high_water),
      report = excluded.report
  RETURNING high_water, drain_wait_ms, set_config('synchronous_commit', 'off', true))";

}  // namespace

Membership PostgresRegistry::join(const ShardIdentity& shard, const WorldIdentity& world) {
  const auto connection = orders_.borrow();
  sql::Transaction transaction(*connection);
  Membership member{.seed = enter_world(*connection, world)};
  const std::vector<RunningShard> running = running_shards(*connection);
  require_compatible(shard, world, running);

  const std::optional<GenerationEntry> latest = latest_generation(*connection);
  const std::optional<Generation> known = known_generation(shard, world, latest, running);
  const Generation next = latest ? latest->number + 1 : 1;
  member.generation = known.value_or(next);
  if (!known) begin_generation(*connection, next, shard, world);
  member.now = resume_calendar(*connection, world.calendar.rate, !running.empty());

  static const std::string add = fmt::format(R"(
    INSERT INTO shards (name, link_address, oldest_protocol, newest_protocol, generation, high_water)
    VALUES ($1, $2, $3, $4, $5, $6) RETURNING id, {})",
                                             hint_placement);
  const sql::Table added =
      connection->run(add, {shard.name, shard.link_address, shard.protocols.oldest,
                            shard.protocols.newest, member.generation, member.now});
  member.shard = added.at(0)[0].number();
  transaction.commit();

  const std::scoped_lock lock(mutex_);
  joined_[member.shard] = {.identity = shard, .generation = member.generation};
  return member;
}

Generation PostgresRegistry::adopt(ShardId shard, const WorldIdentity& world) {
  std::unique_lock lock(mutex_);
  const ShardIdentity identity = own_row(shard).identity;
  lock.unlock();

  const auto connection = orders_.borrow();
  sql::Transaction transaction(*connection);
  enter_world(*connection, world);
  require_compatible(identity, world, running_shards(*connection));
  const std::optional<GenerationEntry> latest = latest_generation(*connection);
  // Never an older one, even of the same content: a reload goes forward.
  const std::optional<Generation> known = known_generation(identity, world, latest, {});
  const Generation generation = known.value_or(latest ? latest->number + 1 : 1);
  if (!known) begin_generation(*connection, generation, identity, world);
  connection->run("UPDATE shards SET generation = $2 WHERE id = $1", {shard, generation});
  transaction.commit();

  lock.lock();
  return own_row(shard).generation = generation;
}

GameTime PostgresRegistry::beat(ShardId shard, GameTime shard_time, const ShardReport& report) {
  const OwnRow own = row_for_next_beat(shard);
  const sql::Table now =
      heartbeat_.run(beat_statement, {shard, shard_time, report_as_json(report), own.identity.name,
                                      own.identity.link_address, own.identity.protocols.oldest,
                                      own.identity.protocols.newest, own.generation, own.beats,
                                      own.drain_wait_ms, forgotten_after.count()});
  if (now.empty()) throw StoreRefused("the database no longer holds a world");

  const std::scoped_lock lock(mutex_);
  if (const auto found = joined_.find(shard); found != joined_.end())
    found->second.drain_wait_ms = now[0][1].text();
  return now[0][0].time();
}

void PostgresRegistry::leave(ShardId shard) {
  // Deleting the row releases its sectors.
  update_and_hint(R"(
    WITH gone AS (DELETE FROM shards WHERE id = $1 RETURNING high_water)
    UPDATE world SET high_water = greatest(world.high_water, gone.high_water) FROM gone)",
                  {shard});
  const std::scoped_lock lock(mutex_);
  joined_.erase(shard);
}

PostgresRegistry::OwnRow& PostgresRegistry::own_row(ShardId shard) {
  const auto found = joined_.find(shard);
  if (found == joined_.end())
    throw StoreRefused(fmt::format("shard {} has left, or never joined", shard));
  return found->second;
}

// Beats are counted here too, so that a pulse never comes round again, whatever the database loses.
PostgresRegistry::OwnRow PostgresRegistry::row_for_next_beat(ShardId shard) {
  const std::scoped_lock lock(mutex_);
  OwnRow& own = own_row(shard);
  ++own.beats;
  return own;
}

}  // namespace yonder
