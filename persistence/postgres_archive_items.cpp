#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>

#include "persistence/postgres_archive.h"

namespace yonder {

RecordId PostgresArchive::find_player(const std::string& name_key) {
  const sql::Table found =
      pool_.run("SELECT id FROM players WHERE name_key = $1 AND NOT deleted", {name_key});
  return found.empty() ? RecordId{} : found[0][0].id();
}

std::optional<HolderEntry> PostgresArchive::find_holder(RecordId holder) {
  const sql::Table found =
      pool_.run("SELECT name, sector, items, to_json(worn) FROM holders WHERE id = $1", {holder});
  if (found.empty()) return std::nullopt;
  const sql::Values& row = found[0];
  HolderEntry entry{.id = holder,
                    .name = row[0].text(),
                    .sector = row[1].text(),
                    .worn = nlohmann::json::parse(row[3].text()).get<std::vector<std::string>>()};
  for (const nlohmann::json& stack : nlohmann::json::parse(row[2].text()))
    entry.items.push_back({stack.at("item"), stack.at("count")});
  return entry;
}

TransferPage PostgresArchive::transfers(const TransferQuery& query) {
  const std::int64_t limit = std::max(query.limit, 1);
  const std::int64_t before =
      query.before > 0 ? query.before : std::numeric_limits<std::int64_t>::max();
  // Each half reads only a page from its own index.
  const sql::Table rows = pool_.run(R"(
    SELECT number, at, giver, taker, item, count, reason,
           (SELECT name FROM holders WHERE id = giver), (SELECT name FROM holders WHERE id = taker),
           sector
    FROM ((SELECT * FROM transfers WHERE giver = $1 AND number < $2 AND $3 IN ('', item)
           ORDER BY number DESC LIMIT $4)
          UNION ALL
          (SELECT * FROM transfers WHERE taker = $1 AND number < $2 AND $3 IN ('', item)
           ORDER BY number DESC LIMIT $4)) AS either
    ORDER BY number DESC LIMIT $4)",
                                    {query.holder, before, query.item, limit + 1});

  TransferPage page{.more = std::ssize(rows) > limit};
  for (const sql::Values& row : std::span(rows).first(std::min(std::ssize(rows), limit)))
    page.transfers.push_back(
        {row[0].number(),
         {row[1].time(), row[2].id(), row[3].id(), row[4].text(), row[5].number(), row[6].text()},
         row[7].text(),
         row[8].text(),
         row[9].text()});
  return page;
}

std::vector<ItemTotal> PostgresArchive::item_totals(const std::string& item) {
  const auto connection = pool_.borrow();
  sql::Transaction snapshot(*connection, "READ ONLY");
  snapshot.allow(std::chrono::minutes(2));
  const sql::Table rows = connection->run(R"(
    SELECT item, sort, reason, sum(count)
    FROM (SELECT item, 'held' AS sort, '' AS reason, count FROM holdings
          UNION ALL
          SELECT item, CASE WHEN giver IS NULL THEN 'source' ELSE 'sink' END, reason, count
          FROM transfers WHERE giver IS NULL OR taker IS NULL
          UNION ALL SELECT item, sort, reason, count FROM pruned_flows) AS counts
    WHERE $1 IN ('', item)
    GROUP BY item, sort, reason ORDER BY item COLLATE "C", reason COLLATE "C")",
                                          {item});
  std::vector<ItemTotal> totals;
  for (const sql::Values& row : rows) {
    if (totals.empty() || totals.back().item != row[0].text())
      totals.push_back({.item = row[0].text()});
    ItemTotal& total = totals.back();
    if (row[1].text() == "held")
      total.held = row[3].text();
    else
      (row[1].text() == "source" ? total.sources : total.sinks)
          .push_back({row[2].text(), row[3].text()});
  }
  return totals;
}

}  // namespace yonder
