// Founding a sector's records, and reading them. Both go in batches, so that no sector is too large
// for the time that a statement is allowed.

#include <fmt/format.h>

#include <algorithm>

#include "persistence/binding.h"
#include "persistence/postgres_store.h"

namespace yonder {
namespace {

constexpr std::size_t rows_in_a_batch = 5000;

template <class T>
std::span<const T> take_batch(std::span<const T>& rest) {
  const std::span<const T> batch = rest.first(std::min(rest.size(), rows_in_a_batch));
  rest = rest.subspan(batch.size());
  return batch;
}

// $1 sector, $2 epoch, $3 how many rows are still to come, then a list of rows for each owned type.
std::string founding_statement() {
  std::string statement = R"(
    WITH fence AS (
      UPDATE sectors
      SET loaded_at = CASE WHEN $3::bigint = 0 THEN clock_timestamp() ELSE loaded_at END
      WHERE name = $1 AND epoch = $2 AND owner IS NOT NULL
      RETURNING time, near_cells))";
  int parameter = 3;
  for (const RecordType type : owned_types)
    statement +=
        fmt::format(",\n founded_{} AS ({} WHERE {} ON CONFLICT (id) DO NOTHING)", table_of(type),
                    insert_rows(type, fmt::format("${}", ++parameter), "$1"), if_fenced_in);
  return statement + "\n SELECT time, near_cells FROM fence";
}

std::string_view unless_buried(RecordType type) {
  if (type == RecordType::monster) return " AND (health > 0 OR spawn IS NOT NULL)";
  return type == RecordType::person ? " AND health > 0" : "";
}

std::string reading_statement() {
  std::vector<std::string> tables;
  tables.reserve(owned_types.size());
  for (const RecordType type : owned_types)
    tables.push_back(
        fmt::format("SELECT id, (SELECT to_json(fields) FROM (SELECT {}) AS fields) FROM {} "
                    "WHERE sector = $1 AND NOT arriving{}",
                    column_list(type), table_of(type), unless_buried(type)));
  return fmt::format("DECLARE reading NO SCROLL CURSOR FOR {}", fmt::join(tables, " UNION ALL "));
}

std::vector<Row> read_records(sql::Connection& connection, const std::string& sector) {
  static const std::string declare = reading_statement();
  static const std::string fetch = fmt::format("FETCH {} FROM reading", rows_in_a_batch);
  const sql::Transaction snapshot(connection, "READ ONLY");
  connection.run(declare, {sector});
  std::vector<Row> rows;
  for (bool more = true; more;) {
    const sql::Table batch = connection.run_script(fetch);
    for (const sql::Values& row : batch) rows.push_back({row[0].id(), row[1].text()});
    more = batch.size() == rows_in_a_batch;
  }
  std::ranges::sort(rows, {}, &Row::id);
  return rows;
}

}  // namespace

std::vector<RecordId> PostgresStore::unfounded(std::vector<RecordId> ids) {
  // An id begins with its type, so this groups them by table, and walks each index in order.
  std::ranges::sort(ids);
  std::vector<RecordId> missing;
  const auto connection = pool_.borrow();
  for (const RecordType type : owned_types) {
    // OFFSET keeps it a look-up by key: a plan that was made for an empty table would scan.
    const std::string statement = fmt::format(R"(
      SELECT wanted FROM unnest($1::bigint[]) AS wanted
      WHERE NOT EXISTS (SELECT FROM {} WHERE id = wanted OFFSET 0))",
                                              table_of(type));
    for (std::span<const RecordId> rest = std::ranges::equal_range(ids, type, {}, &RecordId::type);
         !rest.empty();)
      for (const sql::Values& row : connection->run(statement, {array_literal(take_batch(rest))}))
        missing.push_back(row[0].id());
  }
  return missing;
}

std::optional<StoredSector> PostgresStore::load(const Lease& lease, std::span<const Row> founding) {
  static const std::string found = founding_statement();
  require_known_types(founding);
  const auto connection = pool_.borrow();
  sql::Table fence;
  do {
    const std::vector<const Row*> rows = pointers_to(take_batch(founding));
    sql::Values parameters{lease.sector, lease.epoch, std::ssize(founding)};
    for (const RecordType type : owned_types)
      parameters.emplace_back(without_nuls(json_list(rows, type)));
    fence = connection->run(found, parameters);
    if (fence.empty()) return std::nullopt;
  } while (!founding.empty());

  // The lock is gone by now, so a slow reader holds nobody up.
  StoredSector stored{.rows = read_records(*connection, lease.sector),
                      .near_cells = fence[0][1].text()};
  if (!fence[0][0].text().empty()) stored.time = fence[0][0].time();
  return stored;
}

}  // namespace yonder
