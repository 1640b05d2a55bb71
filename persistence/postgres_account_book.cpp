#include "persistence/postgres_account_book.h"

#include <fmt/core.h>

#include "persistence/binding.h"
#include "persistence/hints.h"

namespace yonder {
namespace {

BanEntry ban_in(const sql::Values& row) {
  return {row[0].text(), row[1].text(), row[2].number(), row[3].number()};
}

float metres_in(const sql::Value& value) {
  return static_cast<float>(std::stod(value.text()));
}

}  // namespace

std::vector<PlayerEntry> PostgresAccountBook::players(const PlayerQuery& query) {
  std::vector<PlayerEntry> entries;
  for (const sql::Values& row : pool_.run(
           R"(
         SELECT id, account, name, kind, level, map, online, sector, x, y, z,
                queued_at IS NOT NULL, health > 0,
                EXISTS (SELECT FROM bans_in_force AS ban WHERE ban.account = players.account),
                CASE WHEN muted THEN muted_until END, CASE WHEN muted THEN mute_reason END
         FROM players,
              LATERAL (SELECT muted_until > (SELECT calendar_now(world) FROM world) AS muted) AS now
         WHERE NOT deleted AND starts_with(name_key, $1) AND name_key >= $1 AND $2 IN ('', account)
           AND ($3 = 0 OR online OR queued_at IS NOT NULL)
           AND name_key > coalesce((SELECT name_key FROM players WHERE id = $4), '')
         ORDER BY name_key LIMIT $5)",
           {query.name_key, query.account, query.logged_in ? 1 : 0, query.after, query.limit}))
    entries.push_back({.character = {.id = row[0].id(),
                                     .account = row[1].text(),
                                     .name = row[2].text(),
                                     .kind = row[3].text(),
                                     .level = static_cast<std::int32_t>(row[4].number()),
                                     .map = row[5].text(),
                                     .online = row[6].flag()},
                       .sector = row[7].text(),
                       .position = {metres_in(row[8]), metres_in(row[9]), metres_in(row[10])},
                       .queued = row[11].flag(),
                       .alive = row[12].flag(),
                       .banned = row[13].flag(),
                       .muted_until = row[14].time(),
                       .mute_reason = row[15].text()});
  return entries;
}

BanEntry PostgresAccountBook::ban(const std::string& account, const std::string& reason,
                                  std::int64_t duration_s) {
  return ban_in(pool_.run(R"(
    INSERT INTO bans (account, reason, began_at, ends_at)
    VALUES ($1, $2, now(), now() + make_interval(secs => nullif($3::bigint, 0)))
    ON CONFLICT (account) DO UPDATE
    SET (reason, began_at, ends_at) = (excluded.reason, excluded.began_at, excluded.ends_at)
    RETURNING account, reason, unix_ms(began_at), unix_ms(ends_at))",
                          {account, reason, duration_s})[0]);
}

bool PostgresAccountBook::unban(const std::string& account) {
  return !pool_.run("DELETE FROM bans_in_force WHERE account = $1 RETURNING account", {account})
              .empty();
}

std::vector<BanEntry> PostgresAccountBook::bans(const std::string& after, std::int32_t limit) {
  std::vector<BanEntry> entries;
  for (const sql::Values& row : pool_.run(R"(
         SELECT account, reason, unix_ms(began_at), unix_ms(ends_at) FROM bans_in_force
         WHERE account > $1 ORDER BY account LIMIT $2)",
                                          {after, limit}))
    entries.push_back(ban_in(row));
  return entries;
}

void PostgresAccountBook::close_logins(const Maintenance& maintenance) {
  pool_.run(R"(
    INSERT INTO maintenance (message, allowed) VALUES ($1, $2)
    ON CONFLICT (only_row) DO UPDATE SET (message, allowed) = (excluded.message, excluded.allowed))",
            {maintenance.message, json_list(maintenance.allowed)});
}

void PostgresAccountBook::open_logins() {
  pool_.run("DELETE FROM maintenance");
}

std::optional<Maintenance> PostgresAccountBook::maintenance() {
  const sql::Table rows = pool_.run(R"(
    SELECT message, unix_ms(began_at), account
    FROM maintenance LEFT JOIN jsonb_array_elements_text(allowed) AS account ON true
    ORDER BY account COLLATE "C")");
  if (rows.empty()) return std::nullopt;
  Maintenance found{.message = rows[0][0].text(), .began_unix_ms = rows[0][1].number()};
  for (const sql::Values& row : rows)
    if (!row[2].text().empty()) found.allowed.push_back(row[2].text());
  return found;
}

std::optional<GrantEntry> PostgresAccountBook::find_grant(const std::string& key) {
  const sql::Table found = pool_.run("SELECT terms, act FROM grants WHERE key = $1", {key});
  if (found.empty()) return std::nullopt;
  return GrantEntry{found[0][0].text(), found[0][1].id()};
}

GrantEntry PostgresAccountBook::grant(const std::string& key, const GrantEntry& entry,
                                      const MailRow& order) {
  static const std::string statement = fmt::format(R"(
    WITH noted AS (INSERT INTO grants VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING key)
    {} RETURNING id)",
                                                   insert_mail("$4", R"(
    CASE
      WHEN NOT EXISTS (SELECT FROM noted) THEN false
      WHEN (SELECT count(*) FROM mail WHERE to_record = outgoing.to_record AND parked IS NULL) >= $5
        THEN refuse(format('record %s has too much mail waiting', to_record))
      ELSE true
    END)"));
  // Half, so that grants never keep a login from being mailed.
  const sql::Values parameters{key, entry.terms, entry.act, json_list(std::span(&order, 1)),
                               max_waiting_mail / 2};
  if (const auto connection = pool_.borrow(); !connection->run(statement, parameters).empty()) {
    hint_mail(*connection, order);
    return entry;
  }
  // A statement of its own, so that it sees what the insert waited for.
  const std::optional<GrantEntry> first = find_grant(key);
  if (!first) throw StoreRefused("the key's row was removed meanwhile");
  return *first;
}

}  // namespace yonder
