// A commit is one statement, whose first part is the fence: it locks the sector's row if the epoch
// stands, and the other parts act only if it did.

#include <fmt/format.h>

#include "persistence/binding.h"
#include "persistence/postgres_store.h"

namespace yonder {
namespace {

// A row that another sector owns is left alone, and so is missing from what this returns.
std::string upsert(RecordType type, int parameter) {
  return fmt::format(R"(
    {insert} WHERE {fence}
    ON CONFLICT (id) DO UPDATE
    SET ({columns}, sector, arriving) = ({values}, excluded.sector, excluded.arriving)
    WHERE {table}.sector = $1
    RETURNING id)",
                     fmt::arg("insert", insert_rows(type, fmt::format("${}", parameter),
                                                    "coalesce($9::jsonb ->> id::text, $1)",
                                                    "$9::jsonb ? id::text")),
                     fmt::arg("fence", if_fenced_in), fmt::arg("columns", column_list(type)),
                     fmt::arg("values", column_list(type, "excluded.")),
                     fmt::arg("table", table_of(type)));
}

// Its parameters are those of `commit_parameters`. It returns a row if it passed the fence.
std::string commit_statement() {
  std::string upserts;
  std::vector<std::string> counts;
  int parameter = 15;
  for (const RecordType type : owned_types) {
    upserts += fmt::format(",\n written_{} AS ({})", table_of(type), upsert(type, ++parameter));
    if (can_be_destroyed(type))
      upserts += fmt::format(
          ",\n destroyed_{0} AS (DELETE FROM {0} WHERE id = ANY ($14::bigint[]) AND sector = $1 "
          "AND {1})",
          table_of(type), if_fenced_in);
    counts.push_back(fmt::format("(SELECT count(*) FROM written_{})", table_of(type)));
  }
  return fmt::format(R"(
    WITH fence AS (
      UPDATE sectors SET last_commit = $3, time = $4, near_cells = $5
      WHERE name = $1 AND epoch = $2 AND owner IS NOT NULL AND last_commit = $3::bigint - 1
      RETURNING name),
    sent AS ({send}),
    consumed AS (
      DELETE FROM mail WHERE id = ANY ($7::bigint[]) AND parked IS NULL AND {fence} RETURNING id),
    set_aside AS (
      UPDATE mail SET parked = $8::jsonb ->> id::text
      WHERE id = ANY (ARRAY(SELECT jsonb_object_keys($8)::bigint)) AND parked IS NULL AND {fence}
      RETURNING id),
    died AS ({deaths} WHERE {fence}),
    succeeded AS ({successions} WHERE {fence}),
    acted AS ({acts} WHERE {fence} ON CONFLICT (id) DO NOTHING),
    moved AS (
      INSERT INTO transfers (sector, at, giver, taker, item, count, reason)
      SELECT $1, at, giver, taker, item, count, reason
      FROM json_populate_recordset(NULL::transfers, $13) WITH ORDINALITY
      WHERE {fence} ORDER BY ordinality)
    {upserts}
    SELECT CASE
      WHEN {written} <> $10
        THEN refuse(format('sector %s wrote a record that another sector owns', name))
      WHEN (SELECT count(*) FROM consumed) <> cardinality($7)
        OR (SELECT count(*) FROM set_aside) <> (SELECT count(*) FROM jsonb_object_keys($8))
        THEN refuse(format('sector %s consumed mail that is gone', name))
      END
    FROM fence)",
                     fmt::arg("fence", if_fenced_in),
                     fmt::arg("send", insert_mail("$6", if_fenced_in)),
                     fmt::arg("deaths", insert_rows(RecordType::death, "$11", "$1")),
                     fmt::arg("successions", insert_rows(RecordType::succession, "$15", "$1")),
                     fmt::arg("acts", insert_rows(RecordType::act, "$12", "$1")),
                     fmt::arg("upserts", upserts), fmt::arg("written", fmt::join(counts, " + ")));
}

// No text, however odd, may keep a sector from committing: hence `without_nuls`.
sql::Values commit_parameters(const Commit& commit) {
  const std::vector<const Row*> all = pointers_to(commit.rows);
  // A statement writes a row only once.
  const std::vector<const Row*> records = last_states(commit);

  sql::Values values{commit.lease.sector,                                    // $1
                     commit.lease.epoch,                                     // $2
                     commit.number,                                          // $3
                     commit.time,                                            // $4
                     commit.near_cells,                                      // $5
                     without_nuls(json_list(commit.sent)),                   // $6
                     array_literal(commit.consumed),                         // $7
                     without_nuls(json_by_id(commit.parked)),                // $8
                     json_by_id(commit.handovers),                           // $9
                     std::ssize(records),                                    // $10
                     without_nuls(json_list(all, RecordType::death)),        // $11
                     without_nuls(json_list(all, RecordType::act)),          // $12
                     without_nuls(json_list_of_objects(commit.transfers)),   // $13
                     array_literal(commit.destroyed),                        // $14
                     without_nuls(json_list(all, RecordType::succession))};  // $15
  for (const RecordType type : owned_types)
    values.emplace_back(without_nuls(json_list(records, type)));
  return values;
}

// Why a commit did not pass the fence. The lock waits out an earlier try that is still running.
CommitResult resolve(sql::Connection& connection, const Commit& commit) {
  const sql::Table held = connection.run(R"(
    SELECT last_commit FROM sectors WHERE name = $1 AND epoch = $2 AND owner IS NOT NULL
    FOR NO KEY UPDATE)",
                                         {commit.lease.sector, commit.lease.epoch});
  if (held.empty()) return CommitResult::fenced;
  const std::int64_t last = held[0][0].number();
  if (commit.number >= 1 && commit.number <= last) return CommitResult::committed;
  throw StoreRefused(fmt::format("commit {} of sector {} is out of turn: the next is {}",
                                 commit.number, commit.lease.sector, last + 1));
}

}  // namespace

CommitResult PostgresStore::commit(const Commit& commit) {
  static const std::string statement = commit_statement();
  const sql::Values parameters = commit_parameters(commit);
  const auto connection = pool_.borrow();
  if (connection->run(statement, parameters).empty()) return resolve(*connection, commit);
  return CommitResult::committed;
}

}  // namespace yonder
