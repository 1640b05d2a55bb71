#include "persistence/postgres_audit_log.h"

#include <algorithm>
#include <utility>

namespace yonder {
namespace {

constexpr std::size_t max_text_bytes = 16384;

// A text column holds no NUL, and no part of a character.
std::string storable(std::string text) {
  if (text.size() > max_text_bytes) {
    std::size_t end = max_text_bytes;
    while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
    text = text.substr(0, end) + "...";
  }
  std::ranges::replace(text, '\0', '?');
  return text;
}

}  // namespace

std::int64_t PostgresAuditLog::open(const AuditedCall& call) {
  return pool_
      .run("INSERT INTO audit_log (who, rpc, request) VALUES ($1, $2, $3) RETURNING number",
           {storable(call.who), call.rpc, storable(call.request)})[0][0]
      .number();
}

void PostgresAuditLog::close(std::int64_t number, const std::string& status,
                             const std::string& outcome) {
  pool_.run("UPDATE audit_log SET status = $2, outcome = $3 WHERE number = $1",
            {number, status, storable(outcome)});
}

AuditPage PostgresAuditLog::read(const AuditQuery& query) {
  AuditPage page;
  for (const sql::Values& row : pool_.run(R"(
         SELECT number, unix_ms(at), who, rpc, request, status, outcome FROM audit_log
         WHERE number < coalesce(nullif($1::bigint, 0), 9223372036854775807)
           AND $2 IN ('', who) AND $3 IN ('', rpc) AND $4 IN ('', status)
           AND strpos(request, $5) > 0 AND unix_ms(at) >= $6
         ORDER BY number DESC LIMIT $7)",
                                          {query.before, query.who, query.rpc, query.status,
                                           query.containing, query.since_unix_ms, query.limit + 1}))
    page.entries.push_back({.number = row[0].number(),
                            .unix_ms = row[1].number(),
                            .call = {row[2].text(), row[3].text(), row[4].text()},
                            .status = row[5].text(),
                            .outcome = row[6].text()});
  page.more = std::cmp_greater(page.entries.size(), query.limit);
  if (page.more) page.entries.pop_back();
  return page;
}

}  // namespace yonder
