#include "persistence/postgres_archive.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "persistence/store.h"

namespace yonder {
namespace {

DeathEntry death_entry(const sql::Values& row) {
  const auto metres = [](const sql::Value& value) {
    return nlohmann::json::parse(value.text()).get<float>();
  };
  return {.id = row[0].id(),
          .at = row[1].time(),
          .victim = row[2].id(),
          .victim_name = row[3].text(),
          .kind = row[4].text(),
          .killer = row[5].id(),
          .killer_name = row[6].text(),
          .cause = row[7].text(),
          .map = row[8].text(),
          .position = {metres(row[9]), metres(row[10]), metres(row[11])},
          .place = row[12].text(),
          .roles = nlohmann::json::parse(row[13].text()).get<std::vector<std::string>>(),
          .near = row[14].flag()};
}

GameTime time_of_death(sql::Connection& connection, RecordId death) {
  const sql::Table found = connection.run("SELECT at FROM deaths WHERE id = $1", {death});
  if (found.empty())
    throw StoreRefused(fmt::format("the ledger has no death {} to go on from", death.value));
  return found[0][0].time();
}

}  // namespace

std::vector<SectorEntry> PostgresArchive::sectors() {
  std::vector<SectorEntry> entries;
  for (const sql::Values& row : pool_.run(R"(
         SELECT sectors.name, shards.name, epoch,
                CASE WHEN owner IS NOT NULL THEN jsonb_array_length(near_cells) END, time
         FROM sectors LEFT JOIN shards ON shards.id = owner
         ORDER BY sectors.name)"))
    entries.push_back({.name = row[0].text(),
                       .shard = row[1].text(),
                       .epoch = row[2].number(),
                       .near_cells = static_cast<std::int32_t>(row[3].number()),
                       .time = row[4].time()});
  return entries;
}

DeathPage PostgresArchive::deaths(const DeathQuery& query) {
  const std::int64_t limit = std::clamp(query.limit, 1, max_deaths_per_page);
  // Two texts, so that each gets the plan that suits it.
  const std::string_view filter = query.victim ? "victim = $1" : "$1::bigint = 0";

  const auto connection = pool_.borrow();
  const sql::Transaction snapshot(*connection, "ISOLATION LEVEL REPEATABLE READ READ ONLY");
  const GameTime before = query.after ? time_of_death(*connection, query.after) : never;
  const sql::Table total =
      connection->run(fmt::format("SELECT count(*) FROM deaths WHERE {}", filter), {query.victim});
  const sql::Table rows = connection->run(fmt::format(R"(
    SELECT id, at, victim, victim_name, kind, killer, killer_name, cause, map, x, y, z, place,
           to_json(roles), near
    FROM deaths WHERE {} AND (at, id) < ($2, $3)
    ORDER BY at DESC, id DESC LIMIT $4)",
                                                      filter),
                                          {query.victim, before, query.after, limit + 1});

  DeathPage page{.total = total[0][0].number(), .more = std::ssize(rows) > limit};
  for (const sql::Values& row : std::span(rows).first(std::min(std::ssize(rows), limit)))
    page.deaths.push_back(death_entry(row));
  return page;
}

std::vector<RoleEntry> PostgresArchive::roles() {
  // A holder who has died holds nothing, even before the news reaches the post.
  std::vector<RoleEntry> entries;
  for (const sql::Values& row : pool_.run(R"(
         SELECT role, CASE WHEN held.health > 0 THEN holder END, coalesce(held.name, predecessor_name),
                posts.id, coalesce(held.health_at, vacant_since, 0), successor, heir.name
         FROM posts LEFT JOIN people AS held ON held.id = holder
                    LEFT JOIN people AS heir ON heir.id = successor
         ORDER BY role COLLATE "C", posts.id)")) {
    if (entries.empty() || entries.back().role != row[0].text())
      entries.push_back({.role = row[0].text()});
    if (row[1].id())
      entries.back().holders.push_back({row[1].id(), row[2].text()});
    else
      entries.back().vacancies.push_back(
          {row[3].id(), row[4].time(), row[2].text(), {row[5].id(), row[6].text()}});
  }
  return entries;
}

std::optional<Act> PostgresArchive::find_act(RecordId act) {
  const sql::Table found =
      pool_.run("SELECT at, action, subject, done, refusal, result FROM acts WHERE id = $1", {act});
  if (found.empty()) return std::nullopt;
  const sql::Values& row = found[0];
  return Act{.id = act,
             .at = row[0].time(),
             .action = row[1].text(),
             .subject = row[2].id(),
             .done = row[3].flag(),
             .refusal = row[4].text(),
             .result = row[5].id()};
}

}  // namespace yonder
