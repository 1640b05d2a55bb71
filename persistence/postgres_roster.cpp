#include "persistence/postgres_roster.h"

#include <fmt/core.h>

#include "persistence/binding.h"
#include "persistence/hints.h"

namespace yonder {
namespace {

std::vector<CharacterEntry> find_by(sql::ConnectionPool& pool, std::string_view column,
                                    const std::string& value) {
  const std::string statement = fmt::format(R"(
    SELECT id, account, name, kind, looks, level, map, online FROM players
    WHERE {} = $1 AND NOT deleted ORDER BY name_key)",
                                            column);
  std::vector<CharacterEntry> entries;
  for (const sql::Values& row : pool.run(statement, {value}))
    entries.push_back({.id = row[0].id(),
                       .account = row[1].text(),
                       .name = row[2].text(),
                       .kind = row[3].text(),
                       .looks = row[4].text(),
                       .level = static_cast<std::int32_t>(row[5].number()),
                       .map = row[6].text(),
                       .online = row[7].flag()});
  return entries;
}

}  // namespace

std::vector<CharacterEntry> PostgresRoster::characters_of(const std::string& account) {
  return find_by(pool_, "account", account);
}

std::optional<CharacterEntry> PostgresRoster::named(const std::string& name_key) {
  const std::vector<CharacterEntry> found = find_by(pool_, "name_key", name_key);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::int64_t PostgresRoster::earlier_bearers(const std::string& name_key) {
  return pool_.run("SELECT count(*) FROM players WHERE name_key = $1 AND deleted", {name_key})[0][0]
      .number();
}

Obstacles PostgresRoster::obstacles_for(const std::string& account) {
  const sql::Table found = pool_.run(R"(
    SELECT reason, to_char(ends_at AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS"Z"'),
           (SELECT message FROM maintenance WHERE NOT allowed ? $1)
    FROM (SELECT) AS one LEFT JOIN bans_in_force ON account = $1)",
                                     {account});
  return {found[0][0].text(), found[0][1].text(), found[0][2].text()};
}

Enrolment PostgresRoster::enrol(const std::string& account, std::int32_t limit,
                                const Row& character, const MailRow& arrival) {
  static const std::string insert =
      fmt::format("WITH enrolled AS ({} ON CONFLICT DO NOTHING RETURNING id) {} RETURNING id",
                  insert_rows(RecordType::player, "$1", "$2", "true"),
                  insert_mail("$3", "EXISTS (SELECT FROM enrolled)"));
  const auto connection = pool_.borrow();
  // An account has no row to lock. The count is a statement of its own, so that it sees what the
  // lock's last holder added.
  sql::Transaction transaction(*connection, "ISOLATION LEVEL READ COMMITTED");
  connection->run("SELECT pg_advisory_xact_lock(hashtext('yonder account'), hashtext($1))",
                  {account});
  const sql::Table held =
      connection->run("SELECT count(*) FROM players WHERE account = $1 AND NOT deleted", {account});
  if (held[0][0].number() >= limit) return Enrolment::account_full;
  const sql::Table sent = connection->run(
      insert, {"[" + character.json + "]", arrival.to_sector, json_list(std::span(&arrival, 1))});
  transaction.commit();
  if (sent.empty()) return Enrolment::name_taken;
  hint_mail(*connection, arrival);
  return Enrolment::enrolled;
}

}  // namespace yonder
