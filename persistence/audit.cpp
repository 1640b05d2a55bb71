// The stored world's invariants. Each rule is a query that describes what breaks it.
//
// Sectors commit apart, so two records may disagree for as long as the mail between them is on its
// way. A rule excuses exactly the mail that will settle it.

#include <fmt/core.h>

#include <array>

#include "persistence/postgres_archive.h"

namespace yonder {
namespace {

constexpr std::int64_t max_violations_per_rule = 100;

// What the rules may use besides the tables. Until every sector has loaded, a record may be missing
// only because its sector has yet to found it.
constexpr std::string_view vocabulary = R"(
  WITH founded AS (
    SELECT NOT EXISTS (
      SELECT FROM world, sectors
      WHERE (SELECT generations.sectors FROM generations ORDER BY number DESC LIMIT 1) ? sectors.name
        AND (loaded_at IS NULL OR loaded_at < started_at)) AS all_founded),
  on_its_way AS NOT MATERIALIZED (SELECT * FROM mail WHERE parked IS NULL),
  arrivals AS (
    SELECT id, to_sector, body #>> '{traveller,id}' AS traveller
    FROM on_its_way WHERE kind LIKE '%\_arrival'),
  -- A new post is at offer 0 until its first tick, and the holder it was founded with at 1.
  held_posts AS (
    SELECT id, role, coalesce(holder, successor) AS holder, holder IS NOT NULL AS arrived,
           offer = 0 AS new, greatest(offer, 1) AS offer
    FROM posts WHERE coalesce(holder, successor) IS NOT NULL),
  claims AS (
    SELECT id AS person, post, offer, turns
    FROM people,
         jsonb_to_recordset(appointments) AS appointment (post bigint, offer bigint, turns int)
    WHERE post IS NOT NULL),
  memberships AS (SELECT id AS pool_id, pool, unnest(members) AS member FROM pools),
  ledger AS (
    SELECT victim, sum(count) AS entries
    FROM (SELECT victim, 1 AS count FROM deaths
          UNION ALL SELECT victim, count FROM pruned_deaths) AS all_deaths
    GROUP BY victim))";

constexpr std::array rules{
    R"(SELECT format('post %s (%s) is held by %s, who does not exist', id, role, holder)
       FROM held_posts, founded
       WHERE all_founded AND NOT EXISTS (SELECT FROM people WHERE id = holder))",

    R"(SELECT format('post %s (%s) is held by %s, who %s', post.id, role, holder,
                     CASE WHEN health > 0 THEN 'does not have that appointment' ELSE 'is dead' END)
       FROM held_posts AS post JOIN people ON people.id = holder
       WHERE NOT new
         AND NOT (health > 0 AND appointments @> jsonb_build_array(
                    jsonb_build_object('post', post.id, 'offer', offer, 'arrived', arrived)))
         AND NOT EXISTS (
           SELECT FROM on_its_way
           WHERE kind = 'appointment_ended' AND to_record = post.id
             AND body -> 'offer' = to_jsonb(offer))
         AND NOT EXISTS (
           SELECT FROM on_its_way
           WHERE kind = 'offer' AND to_record = holder
             AND body -> 'appointment' @> jsonb_build_object('post', post.id, 'offer', offer)))",

    R"(SELECT format('person %s holds offer %s of post %s, which the post does not know',
                     person, offer, post)
       FROM claims, founded
       WHERE (all_founded OR EXISTS (SELECT FROM posts WHERE id = post))
         AND NOT EXISTS (
           SELECT FROM held_posts WHERE id = post AND holder = person AND offer = claims.offer)
         AND NOT EXISTS (
           SELECT FROM on_its_way
           WHERE kind = 'acceptance' AND to_record = post
             AND body @> jsonb_build_object('person', person, 'offer', offer))
         AND NOT EXISTS (
           SELECT FROM on_its_way
           WHERE kind = 'dismissal' AND to_record = person
             AND body -> 'appointment' @> jsonb_build_object('post', post, 'offer', offer)))",

    R"(SELECT format('post %s (%s) has both a holder and a successor', id, role)
       FROM posts WHERE holder IS NOT NULL AND successor IS NOT NULL)",

    R"(SELECT format('post %s (%s) is vacant, and nothing will fill it', id, role)
       FROM posts AS post, jsonb_build_object('post', id, 'offer', offer) AS terms
       WHERE coalesce(holder, successor, next_at) IS NULL
         AND NOT EXISTS (SELECT FROM pools WHERE vacancies @> jsonb_build_array(terms))
         AND NOT EXISTS (
           SELECT FROM on_its_way
           WHERE body -> 'appointment' @> terms
              OR (to_record = post.id AND body -> 'offer' = to_jsonb(offer))))",

    R"(SELECT format('post %s (%s) counts %s successions, and history has %s', id, role,
                     successions, coalesce(entries, 0))
       FROM posts
       LEFT JOIN (SELECT post, count(*) AS entries FROM successions GROUP BY post) AS history
         ON post = id
       WHERE successions <> coalesce(entries, 0))",

    R"(SELECT format('the rota of %s does not give each of its %s holders one turn', role, count(*))
       FROM posts WHERE holder IS NOT NULL AND offer > 0 AND turns > 0 GROUP BY role
       HAVING count(DISTINCT turn) <> count(*) OR bool_or(turn >= turns))",

    R"(SELECT format('person %s is in two rotas', person)
       FROM claims WHERE turns > 0 GROUP BY person HAVING count(*) > 1)",

    R"(SELECT format('post %s is held more than once: by %s', post,
                     string_agg(person::text, ' and ' ORDER BY person))
       FROM claims
       WHERE NOT EXISTS (  -- a claim to an offer that was withdrawn, which mail will end
         SELECT FROM posts, on_its_way
         WHERE posts.id = post AND posts.offer > claims.offer
           AND (kind, to_record) IN (('acceptance', post), ('dismissal', person)))
       GROUP BY post HAVING count(*) > 1)",

    R"(SELECT format('pool %s lists %s, who %s', memberships.pool, member,
                     CASE WHEN people.id IS NULL THEN 'does not exist'
                          WHEN health > 0 THEN 'is not in that pool'
                          ELSE 'is dead' END)
       FROM founded, memberships LEFT JOIN people ON people.id = member
       WHERE CASE WHEN people.id IS NULL THEN all_founded
                  ELSE health <= 0 OR people.pool IS DISTINCT FROM memberships.pool END
         AND NOT EXISTS (
           SELECT FROM on_its_way
           WHERE kind = 'member_lost' AND to_record = pool_id
             AND body -> 'person' = to_jsonb(member)))",

    R"(SELECT format('pool %s has the specialist %s, whom it does not list', pool, person)
       FROM pools, jsonb_to_recordset(specialists) AS specialist (person bigint)
       WHERE person <> ALL (members))",

    R"(SELECT format('person %s is listed more than once: in pools %s', member,
                     string_agg(pool, ' and ' ORDER BY pool))
       FROM memberships GROUP BY member HAVING count(*) > 1)",

    R"(SELECT format('person %s is dead, and still has an appointment or a pool', id)
       FROM people WHERE health <= 0 AND (pool IS NOT NULL OR appointments <> '[]'))",

    R"(SELECT format('person %s is %s, and the ledger counts %s', id,
                     CASE WHEN health > 0 THEN 'alive' ELSE 'dead' END, coalesce(entries, 0))
       FROM people LEFT JOIN ledger ON victim = id
       WHERE coalesce(entries, 0) <> (health <= 0)::int)",

    R"(SELECT format('%s %s counts %s deaths, and the ledger counts %s', type, id, deaths,
                     coalesce(entries, 0))
       FROM (SELECT 'player' AS type, id, deaths FROM players
             UNION ALL SELECT 'monster', id, deaths FROM monsters) AS mortals
       LEFT JOIN ledger ON victim = id
       WHERE coalesce(entries, 0) <> deaths)",

    R"(SELECT format('the ledger has a death of %s, who does not exist', victim)
       FROM ledger WHERE NOT EXISTS (SELECT FROM records WHERE id = victim))",

    // A holder that no longer exists holds nothing, so its rows must cancel out.
    R"(SELECT format('record %s holds %s of %s, and the ledger leaves it %s',
                     holder, sum(held), to_json(item), sum(moved))
       FROM (SELECT holder, item, count AS held, 0 AS moved FROM holdings
             UNION ALL SELECT taker, item, 0, count FROM transfers WHERE taker IS NOT NULL
             UNION ALL SELECT giver, item, 0, -count FROM transfers WHERE giver IS NOT NULL
             UNION ALL SELECT holder, item, 0, count FROM pruned_holdings)
         AS counts
       GROUP BY holder, item HAVING sum(held) <> sum(moved))",

    R"(SELECT format('record %s holds %s of %s, which is out of bounds', holder, count,
                     to_json(item))
       FROM holdings WHERE count NOT BETWEEN 1 AND 1e15)",

    R"(SELECT format('record %s wears %s, and has none', id, to_json(item))
       FROM holders, unnest(worn) AS item
       WHERE NOT items @> jsonb_build_array(jsonb_build_object('item', item)))",

    R"(SELECT format('transfer %s has no reason, no count, or no two sides', number)
       FROM transfers WHERE reason = '' OR count < 1 OR giver IS NOT DISTINCT FROM taker)",

    R"(SELECT format('record %s is arriving in sector %s, with %s arrivals in the mail',
                     records.id, sector, count(traveller))
       FROM records LEFT JOIN arrivals ON traveller = records.id::text AND to_sector = sector
       WHERE arriving GROUP BY records.id, sector HAVING count(traveller) <> 1)",

    R"(SELECT format('mail %s brings %s to sector %s, where it is not arriving',
                     id, traveller, to_sector)
       FROM arrivals
       WHERE NOT EXISTS (
         SELECT FROM records WHERE arriving AND id::text = traveller AND sector = to_sector))",

    R"(SELECT format('mail %s (%s) is for record %s, which does not exist', id, kind, to_record)
       FROM on_its_way, founded
       WHERE all_founded AND to_record IS NOT NULL
         AND NOT EXISTS (SELECT FROM records WHERE id = to_record))",

    R"(SELECT format('mail %s (%s) is parked: %s', id, kind, to_json(parked))
       FROM mail WHERE parked IS NOT NULL)",
};

}  // namespace

std::vector<std::string> PostgresArchive::audit() {
  const auto connection = pool_.borrow();
  sql::Transaction snapshot(*connection, sql::one_snapshot);
  snapshot.allow(std::chrono::minutes(2));

  std::vector<std::string> violations;
  for (const char* rule : rules) {
    const sql::Table found = connection->run_script(fmt::format(
        "{} SELECT text, count(*) OVER () FROM ({}) AS found (text) ORDER BY 1 LIMIT {}",
        vocabulary, rule, max_violations_per_rule));
    for (const sql::Values& row : found) violations.push_back(row[0].text());
    if (!found.empty() && found[0][1].number() > max_violations_per_rule)
      violations.push_back(
          fmt::format("and {} more like that", found[0][1].number() - max_violations_per_rule));
  }
  return violations;
}

}  // namespace yonder
