#include "persistence/pruner.h"

#include <fmt/core.h>

#include <array>
#include <string_view>

namespace yonder {
namespace {

static_assert(RecordId::hash_bits == 58 && static_cast<int>(RecordType::player) == 1,
              "an index of `deaths` spells these out");

// In each of these $1 is the seconds to keep and $2 the limit. It leaves what it removed in `gone`.
// {0} is the calendar's time so long ago.

// Numbers rise with time, near enough, so the key finds the oldest and commits pay for no index.
constexpr std::string_view old_transfers = R"(
  gone AS (
    DELETE FROM transfers
    WHERE number = ANY (ARRAY(SELECT number FROM transfers ORDER BY number LIMIT $2)) AND at < {0}
    RETURNING *),
  sums AS (
    SELECT holder, item,
           sum(count) + coalesce((SELECT count FROM pruned_holdings AS so_far
                                  WHERE so_far.holder = sides.holder AND so_far.item = sides.item),
                                 0) AS count
    FROM (SELECT taker AS holder, item, count FROM gone
          UNION ALL SELECT giver, item, -count FROM gone) AS sides
    WHERE holder IS NOT NULL GROUP BY holder, item),
  emptied AS (
    DELETE FROM pruned_holdings WHERE ctid = ANY (ARRAY(
      SELECT (SELECT ctid FROM pruned_holdings WHERE holder = sums.holder AND item = sums.item)
      FROM sums WHERE count = 0))),
  carried AS (
    INSERT INTO pruned_holdings SELECT * FROM sums WHERE count <> 0
    ON CONFLICT (holder, item) DO UPDATE SET count = excluded.count),
  flowed AS (
    INSERT INTO pruned_flows
    SELECT item, CASE WHEN giver IS NULL THEN 'source' ELSE 'sink' END, reason, sum(count)
    FROM gone WHERE giver IS NULL OR taker IS NULL GROUP BY 1, 2, 3
    ON CONFLICT (item, sort, reason) DO UPDATE SET count = pruned_flows.count + excluded.count))";

constexpr std::string_view old_player_deaths = R"(
  gone AS (
    DELETE FROM deaths WHERE id = ANY (ARRAY(
      SELECT id FROM deaths WHERE victim >> 58 = 1 AND at < {0} ORDER BY at LIMIT $2))
    RETURNING victim),
  counted AS (
    INSERT INTO pruned_deaths SELECT victim, count(*) FROM gone GROUP BY victim
    ON CONFLICT (victim) DO UPDATE SET count = pruned_deaths.count + excluded.count))";

// A grant's key lasts just as long as its answer, so one that is unanswered stays.
constexpr std::string_view old_acts = R"(
  gone AS (
    DELETE FROM acts WHERE id = ANY (ARRAY(SELECT id FROM acts WHERE at < {0} ORDER BY at LIMIT $2))
    RETURNING id),
  freed AS (DELETE FROM grants WHERE act = ANY (ARRAY(SELECT id FROM gone))))";

constexpr std::string_view old_calls = R"(
  gone AS (
    DELETE FROM audit_log
    WHERE number = ANY (ARRAY(SELECT number FROM audit_log ORDER BY number LIMIT $2))
      AND at < now() - $1::bigint * interval '1 s'
    RETURNING number))";

std::string pruning_statement(std::string_view parts) {
  constexpr std::string_view long_ago =
      "(SELECT calendar_now(world) - ($1::bigint * 1000 * rate)::bigint FROM world)";
  return fmt::format("WITH {} SELECT count(*) FROM gone",
                     fmt::format(fmt::runtime(parts), long_ago));
}

}  // namespace

Pruner::Pruner(const std::string& url) : pool_(sql::connection_settings(url, "yonder-pruner"), 1) {}

bool Pruner::prune(const Keeping& keeping, std::int64_t limit) {
  const std::array ledgers{std::pair{old_transfers, keeping.transfers},
                           std::pair{old_player_deaths, keeping.player_deaths},
                           std::pair{old_acts, keeping.acts}, std::pair{old_calls, keeping.acts}};
  const auto connection = pool_.borrow();
  sql::Transaction transaction(*connection);
  // The key is "pruner" in ASCII. Later statements see all that the lock's last holder did.
  if (!connection->run("SELECT pg_try_advisory_xact_lock(x'7072756e6572'::bigint)")[0][0].flag())
    return false;
  // A plan is kept for good, and may have been made while these tables were empty.
  connection->run_script("SET LOCAL enable_seqscan = off");
  bool more = false;
  for (const auto& [parts, span] : ledgers)
    if (span)
      more |= connection->run(pruning_statement(parts), {span->count(), limit})[0][0].number() >
              limit / 2;
  transaction.commit();
  return more;
}

}  // namespace yonder
