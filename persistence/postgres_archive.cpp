#include "persistence/postgres_archive.h"

#include "persistence/binding.h"
#include "persistence/history.h"
#include "sim/state/codec.h"
#include "sim/state/world.h"

namespace yonder {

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

std::optional<RecordOwner> PostgresArchive::sector_of(RecordId record) {
  const sql::Table found = pool_.run(R"(
    SELECT sector, EXISTS (SELECT FROM buried WHERE id = $1)
                OR EXISTS (SELECT FROM players WHERE id = $1 AND deleted)
    FROM records WHERE id = $1)",
                                     {record});
  if (found.empty()) return std::nullopt;
  return RecordOwner{found[0][0].text(), found[0][1].flag()};
}

DeathPage PostgresArchive::deaths(const DeathQuery& query) {
  return read_deaths(*pool_.borrow(), query);
}

SuccessionPage PostgresArchive::successions(const SuccessionQuery& query) {
  return read_successions(*pool_.borrow(), query);
}

std::vector<EventEntry> PostgresArchive::events() {
  std::vector<EventEntry> entries;
  for (const sql::Values& row : pool_.run(R"(
         SELECT event, sector, going_on, occurrences, began_at, ends_at, struck,
                CASE WHEN NOT going_on THEN next_at END
         FROM events ORDER BY event COLLATE "C")"))
    entries.push_back({.name = row[0].text(),
                       .sector = row[1].text(),
                       .going_on = row[2].flag(),
                       .occurrences = row[3].number(),
                       .began_at = row[4].time(),
                       .ends_at = row[5].time(),
                       .struck = static_cast<std::int32_t>(row[6].number()),
                       .next_try = row[7].text().empty() ? never : row[7].time()});
  return entries;
}

std::vector<ScenarioRecord> PostgresArchive::scenarios(const std::string& scenario) {
  // They name nothing of content but by text, so any world decodes them.
  const World none;
  std::vector<ScenarioRecord> records;
  for (const sql::Values& row : pool_.run(R"(
         SELECT scenarios.id, to_jsonb(scenarios), sectors.time
         FROM scenarios JOIN sectors ON sectors.name = scenarios.sector
         WHERE $1 IN ('', scenario) ORDER BY scenario COLLATE "C", scenarios.sector)",
                                          {scenario})) {
    ScenarioRecord& record = records.emplace_back(
        std::get<ScenarioRecord>(decode(none, Row{row[0].id(), row[1].text()})));
    std::erase_if(record.cooldowns,
                  [&](const SubjectCooldown& it) { return it.until <= row[2].time(); });
  }
  return records;
}

std::vector<Flag> PostgresArchive::flags() {
  std::vector<Flag> latest;
  for (const sql::Values& row : pool_.run(R"(
         SELECT DISTINCT ON (name COLLATE "C") name, value, set_at, set_by
         FROM flags AS copy,
              jsonb_to_recordset(copy.flags) AS flag (name text, value text, set_at bigint, set_by text)
         ORDER BY name COLLATE "C", set_at DESC, set_by COLLATE "C" DESC)"))
    latest.push_back({row[0].text(), row[1].text(), row[2].time(), row[3].text()});
  return latest;
}

std::vector<RoleEntry> PostgresArchive::roles() {
  // A holder who has died holds nothing, even before the news reaches the post. A
  // membership has no post, and is read from its holders.
  std::vector<RoleEntry> entries;
  for (const sql::Values& row : pool_.run(R"(
         SELECT role COLLATE "C", CASE WHEN held.health > 0 THEN holder END,
                coalesce(held.name, predecessor_name), posts.id,
                coalesce(held.health_at, vacant_since, 0), successor, heir.name
         FROM posts LEFT JOIN people AS held ON held.id = holder
                    LEFT JOIN people AS heir ON heir.id = successor
         UNION ALL
         SELECT held->>'role', id, name, id, 0, NULL, NULL
         FROM people, jsonb_array_elements(appointments) AS held
         WHERE health > 0 AND held->>'post' IS NULL
         ORDER BY 1, 4)")) {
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

std::vector<Act> PostgresArchive::find_acts(std::span<const RecordId> acts) {
  std::vector<Act> found;
  for (const sql::Values& row : pool_.run(R"(
         SELECT id, at, action, subject, done, refusal, result, count FROM acts
         WHERE id = ANY ($1::bigint[]) ORDER BY id)",
                                          {array_literal(acts)}))
    found.push_back({.id = row[0].id(),
                     .at = row[1].time(),
                     .action = row[2].text(),
                     .subject = row[3].id(),
                     .done = row[4].flag(),
                     .refusal = row[5].text(),
                     .result = row[6].id(),
                     .count = row[7].number()});
  return found;
}

}  // namespace yonder
