#include "persistence/history.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "persistence/binding.h"

namespace yonder {
namespace {

static_assert(RecordId::hash_bits == 58 && static_cast<int>(RecordType::monster) == 3,
              "the indexes of `deaths` spell these out");

// It has only the tests that are asked for, so that each mix of them gets the plan that suits it.
struct Where {
  std::string text = "true";
  sql::Values parameters;

  // In `test`, {0} stands for the value.
  template <class T>
  void add_if_given(std::string_view test, const T& value, const T& absent = {}) {
    if (value == absent) return;
    parameters.emplace_back(value);
    text += " AND " + fmt::format(fmt::runtime(test), fmt::format("${}", parameters.size()));
  }
};

Where where_of(const DeathFilter& filter) {
  Where where;
  where.add_if_given("victim = {0}", filter.victim);
  where.add_if_given("killer = {0}", filter.killer);
  where.add_if_given("victim_name = {0}", filter.victim_name);
  where.add_if_given("killer_name = {0}", filter.killer_name);
  where.add_if_given("kind = {0}", filter.kind);
  where.add_if_given("{0} = ANY (roles)", filter.role);
  where.add_if_given("map = {0}", filter.map);
  where.add_if_given("place = {0}", filter.place);
  where.add_if_given("cause = {0}", filter.cause);
  where.add_if_given("at >= {0}", filter.since);
  where.add_if_given("at < {0}", filter.before, never);
  if (filter.fidelity != Fidelity::either)
    where.text += filter.fidelity == Fidelity::near ? " AND near" : " AND NOT near";
  if (filter.sort != RecordType::none)
    where.text += fmt::format(" AND victim >> 58 = {}", static_cast<int>(filter.sort));
  // It follows from the rest, and lets the planner use the index that leaves monsters out.
  if (!filter.role.empty() ||
      (filter.sort != RecordType::none && filter.sort != RecordType::monster))
    where.text += " AND victim >> 58 <> 3";
  return where;
}

struct Page {
  std::int64_t total = 0;
  sql::Table rows;
  bool more = false;
};

// Newest first, in one snapshot.
Page read_page(sql::Connection& connection, std::string_view table, std::string_view columns,
               Where where, RecordId after, std::int32_t wanted) {
  const std::int64_t limit = std::clamp(wanted, 1, max_deaths_per_page);
  const sql::Transaction snapshot(connection, sql::one_snapshot);
  GameTime before = never;
  if (after) {
    const sql::Table found =
        connection.run(fmt::format("SELECT at FROM {} WHERE id = $1", table), {after});
    if (found.empty())
      throw StoreRefused(fmt::format("the {} have no row {} to go on from", table, after.value));
    before = found[0][0].time();
  }
  const sql::Table total = connection.run(
      fmt::format("SELECT count(*) FROM {} WHERE {}", table, where.text), where.parameters);

  const std::size_t used = where.parameters.size();
  where.parameters.insert(where.parameters.end(), {before, after, limit + 1});
  Page page{total[0][0].number(),
            connection.run(fmt::format("SELECT {} FROM {} WHERE {} AND (at, id) < (${}, ${}) "
                                       "ORDER BY at DESC, id DESC LIMIT ${}",
                                       columns, table, where.text, used + 1, used + 2, used + 3),
                           where.parameters)};
  page.more = std::ssize(page.rows) > limit;
  if (page.more) page.rows.pop_back();
  return page;
}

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

}  // namespace

DeathPage read_deaths(sql::Connection& connection, const DeathQuery& query) {
  const Page page = read_page(connection, "deaths",
                              "id, at, victim, victim_name, kind, killer, killer_name, cause, map, "
                              "x, y, z, place, to_json(roles), near",
                              where_of(query.filter), query.after, query.limit);
  DeathPage found{.total = page.total, .more = page.more};
  found.deaths.reserve(page.rows.size());
  for (const sql::Values& row : page.rows) found.deaths.push_back(death_entry(row));
  return found;
}

SuccessionPage read_successions(sql::Connection& connection, const SuccessionQuery& query) {
  Where where;
  where.add_if_given("role = {0}", query.role);
  where.add_if_given("step = {0}", query.step);
  where.add_if_given("{0} IN (predecessor, successor)", query.person);
  const Page page = read_page(connection, "successions",
                              "id, at, vacant_since, post, role, predecessor, predecessor_name, "
                              "successor, successor_name, step",
                              std::move(where), query.after, query.limit);
  SuccessionPage found{.total = page.total, .more = page.more};
  found.successions.reserve(page.rows.size());
  for (const sql::Values& row : page.rows)
    found.successions.push_back({row[0].id(), row[1].time(), row[2].time(), row[3].id(),
                                 row[4].text(), row[5].id(), row[6].text(), row[7].id(),
                                 row[8].text(), row[9].text()});
  return found;
}

std::int64_t remove_old_deaths(sql::Connection& connection, const Retention& retention,
                               GameTime now, std::int64_t limit) {
  const sql::Table removed =
      connection.run(R"(
    WITH gone AS (
      DELETE FROM deaths WHERE id = ANY (ARRAY(
        SELECT id FROM deaths
        WHERE victim >> 58 = 3 AND at < $1 AND NOT $2::jsonb ? coalesce(kind, '')
        ORDER BY at LIMIT $3))
      RETURNING victim),
    counted AS (
      INSERT INTO pruned_deaths SELECT victim, count(*) FROM gone GROUP BY victim ORDER BY victim
      ON CONFLICT (victim) DO UPDATE SET count = pruned_deaths.count + excluded.count)
    SELECT count(*) FROM gone)",
                     {now - retention.keep_monsters, json_list(retention.keep_kinds), limit});
  return removed[0][0].number();
}

}  // namespace yonder
