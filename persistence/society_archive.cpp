#include "persistence/society_archive.h"

#include "persistence/binding.h"
#include "persistence/connection_pool.h"
#include "sim/state/codec.h"
#include "sim/state/world.h"

namespace yonder {
namespace {

// A holder who has died holds nothing, even before the news reaches the post.
constexpr std::string_view matching_posts = R"(
  FROM posts LEFT JOIN people AS held ON held.id = holder
             LEFT JOIN people AS heir ON heir.id = successor
  WHERE role IN (SELECT jsonb_array_elements_text($1::jsonb))
    AND $2::bigint IN (0, posts.id) AND $3::text IN ('', posts.sector)
    AND $4::bigint IN (0, holder, successor)
    AND ($5::integer = 0 OR holder IS NULL OR held.health <= 0))";

PostEntry post_entry(const World& world, const sql::Values& row) {
  return {.record = std::get<PostRecord>(decode(world, Row{row[0].id(), row[1].text()})),
          .sector = row[2].text(),
          .holder_name = row[3].text(),
          .holder_died = row[4].text().empty() ? never : row[4].time(),
          .successor_name = row[5].text(),
          .successor_sector = row[6].text()};
}

// Counts what happened at `$1` or later, by its step of length `$2`. Step `$3` has all the rest.
sql::Table count_by_step(sql::Connection& connection, std::string_view happenings,
                         const sql::Values& steps) {
  return connection.run(
      "SELECT least((at - $1::bigint) / $2::bigint, $3::bigint), sort, count(*) FROM (" +
          std::string(happenings) +
          ") AS happenings (at, sort) WHERE at >= $1::bigint GROUP BY 1, 2 ORDER BY 1, 3 DESC, 2",
      steps);
}

std::vector<PopulationStep> read_steps(sql::Connection& connection, const sql::Values& bounds,
                                       std::int64_t living_now) {
  std::vector<PopulationStep> steps(bounds[2].number() + 1);
  std::vector<std::int64_t> lost(steps.size());
  const auto counts = [&](std::string_view happenings) {
    return count_by_step(connection, happenings, bounds);
  };
  // The first condition is that of an index.
  for (const sql::Values& row :
       counts("SELECT at, cause FROM deaths WHERE victim >> 58 <> 3 AND victim >> 58 = 2"))
    steps[row[0].number()].deaths.emplace_back(row[1].text(), row[2].number());
  for (const sql::Values& row : counts("SELECT at, '' FROM successions"))
    steps[row[0].number()].successions = row[2].number();
  // A pool's first members all come at once, with the pool itself.
  for (const sql::Values& row : counts(R"(
         SELECT at, '' FROM (SELECT at, min(at) OVER (PARTITION BY pool) AS founded FROM newcomers) AS them
         WHERE at > founded)"))
    steps[row[0].number()].newcomers = row[2].number();
  // Not from the ledger, which also has those who were revived.
  for (const sql::Values& row : counts("SELECT health_at, '' FROM people WHERE health <= 0"))
    lost[row[0].number()] = row[2].number();

  std::int64_t living = living_now;
  for (std::size_t at = steps.size(); at-- > 0;) {
    steps[at].living = living;
    living += lost[at] - steps[at].newcomers;
  }
  steps.pop_back();
  return steps;
}

class PostgresSocietyArchive final : public SocietyArchive {
 public:
  explicit PostgresSocietyArchive(const std::string& settings) : pool_(settings, 2) {}

  GameTime now() override {
    return pool_.run("SELECT max(calendar_now(world)) FROM world")[0][0].time();
  }

  std::map<std::string, Staffing> staffing() override {
    std::map<std::string, Staffing> roles;
    for (const sql::Values& row : pool_.run(R"(
           SELECT role, count(*) FILTER (WHERE is_held), count(*) FILTER (WHERE NOT is_held) FROM (
             SELECT role, holder IS NOT NULL AND coalesce(held.health > 0, true) AS is_held
             FROM posts LEFT JOIN people AS held ON held.id = holder
             UNION ALL
             SELECT held->>'role', true FROM people, jsonb_array_elements(appointments) AS held
             WHERE health > 0 AND held->>'post' IS NULL) AS seats
           GROUP BY role)"))
      roles[row[0].text()] = {static_cast<std::int32_t>(row[1].number()),
                              static_cast<std::int32_t>(row[2].number())};
    return roles;
  }

  PostPage posts(const World& world, const PostQuery& query) override {
    sql::Values given{json_list(query.role.empty() ? world.roles.names() : std::vector{query.role}),
                      query.post, query.sector, query.person, std::int64_t{query.vacant_only}};
    const auto connection = pool_.borrow();
    const sql::Transaction snapshot(*connection, sql::one_snapshot);
    PostPage page{
        connection->run("SELECT count(*)" + std::string(matching_posts), given)[0][0].number()};
    given.insert(given.end(), {query.after, std::int64_t{query.limit} + 1});
    const sql::Table rows = connection->run(R"(
        SELECT posts.id, to_jsonb(posts), posts.sector, held.name,
               CASE WHEN held.health <= 0 THEN held.health_at END, heir.name, heir.sector)" +
                                                std::string(matching_posts) + R"(
          AND ($6::bigint = 0 OR (role COLLATE "C", posts.id) >
                                 (SELECT role, id FROM posts WHERE id = $6::bigint))
        ORDER BY role COLLATE "C", posts.id LIMIT $7)",
                                            given);
    page.more = std::ssize(rows) > query.limit;
    page.posts.reserve(rows.size());
    for (const sql::Values& row : std::span(rows).first(rows.size() - page.more))
      page.posts.push_back(post_entry(world, row));
    return page;
  }

  std::vector<PoolRecord> pools(const World& world, std::span<const PoolRef> wanted) override {
    std::vector<RecordId> ids;
    ids.reserve(wanted.size());
    for (const PoolRef pool : wanted) ids.push_back(pool_id(world.pools[pool]));
    std::vector<PoolRecord> records;
    for (const sql::Values& row :
         pool_.run("SELECT id, to_jsonb(pools) FROM pools WHERE id = ANY($1::bigint[])",
                   {array_literal(ids)})) {
      try {
        records.push_back(std::get<PoolRecord>(decode(world, Row{row[0].id(), row[1].text()})));
      } catch (const DecodeError&) {
        continue;  // no sector runs it either, and they report that
      }
    }
    return records;
  }

  std::map<RecordId, std::string> names(std::span<const RecordId> people) override {
    std::map<RecordId, std::string> found;
    for (const sql::Values& row : pool_.run(
             "SELECT id, name FROM people WHERE id = ANY($1::bigint[])", {array_literal(people)}))
      found[row[0].id()] = row[1].text();
    return found;
  }

  Population population(GameTime from, GameSpan step, std::int64_t steps) override {
    const auto connection = pool_.borrow();
    const sql::Transaction snapshot(*connection, sql::one_snapshot);
    Population population;
    std::int64_t living = 0;
    for (const sql::Values& row : connection->run(
             "SELECT sector, kind, count(*) FROM people WHERE health > 0 GROUP BY 1, 2")) {
      population.by_sector[row[0].text()] += row[2].number();
      population.by_kind[row[1].text()] += row[2].number();
      living += row[2].number();
    }
    population.steps = read_steps(*connection, {from, step.ms, steps}, living);
    return population;
  }

 private:
  sql::ConnectionPool pool_;
};

}  // namespace

std::shared_ptr<SocietyArchive> open_society_archive(const std::string& settings) {
  return std::make_shared<PostgresSocietyArchive>(settings);
}

}  // namespace yonder
