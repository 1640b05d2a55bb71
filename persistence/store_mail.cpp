// Reading mail, and sending it from outside any sector. Ids are not in order of commit, so mail is
// found by being there, never by having an id above the last one read.

#include <algorithm>
#include <limits>

#include "persistence/binding.h"
#include "persistence/hints.h"
#include "persistence/postgres_store.h"

namespace yonder {

static_assert(static_cast<int>(RecordType::party) == 10, "the view `deliveries` spells this out");

std::vector<std::string> PostgresStore::sectors_with_mail(ShardId shard) {
  std::vector<std::string> names;
  for (const sql::Values& row : pool_.run(R"(
         WITH wanted AS MATERIALIZED (SELECT DISTINCT sector FROM deliveries)
         SELECT name FROM wanted JOIN sectors ON name = sector WHERE owner = $1 ORDER BY name)",
                                          {shard}))
    names.push_back(row[0].text());
  return names;
}

std::vector<MailRow> PostgresStore::read_mail(const std::string& sector,
                                              std::span<const MailId> skip, std::size_t limit) {
  const auto most = static_cast<std::int64_t>(
      std::min<std::size_t>(limit, std::numeric_limits<std::int64_t>::max()));
  std::vector<MailRow> mail;
  for (const sql::Values& row : pool_.run(R"(
         SELECT id, to_sector, to_record, at, kind, body,
                EXISTS (SELECT FROM buried WHERE buried.id = to_record)
         FROM deliveries
         WHERE sector = $1 AND id <> ALL ($2::bigint[])
         ORDER BY id LIMIT $3)",
                                          {sector, array_literal(skip), most}))
    mail.push_back({.id = row[0].number(),
                    .to_sector = row[1].text(),
                    .to_record = row[2].id(),
                    .at = row[3].time(),
                    .kind = row[4].text(),
                    .json = row[5].text(),
                    .to_the_dead = row[6].flag()});
  return mail;
}

bool PostgresStore::send(const MailRow& mail) {
  static const std::string statement = insert_mail("$1", R"(
    CASE
      WHEN to_record = 0 THEN true
      WHEN (SELECT count(*) FROM mail WHERE to_record = outgoing.to_record AND parked IS NULL) >= $2
        THEN refuse(format('record %s has too much mail waiting', to_record))
      ELSE (SELECT true FROM records WHERE id = to_record)
    END)") + " RETURNING id";
  const auto connection = pool_.borrow();
  if (connection->run(statement, {json_list(std::span(&mail, 1)), max_waiting_mail}).empty())
    return false;
  hint_mail(*connection, mail);
  return true;
}

}  // namespace yonder
