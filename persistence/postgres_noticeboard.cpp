#include "persistence/postgres_noticeboard.h"

#include <nlohmann/json.hpp>

#include "persistence/binding.h"

namespace yonder {
namespace {

using Json = nlohmann::json;
using std::chrono::milliseconds;

// Readers ignore keys that they do not know, so versions that run side by side may differ in it.
std::string as_json(const ProcessReport& report) {
  Json json{{"role", report.role},
            {"version", report.version},
            {"answered", report.answered},
            {"objection", report.objection}};
  if (const auto& gateway = report.gateway) {
    json["gateway"] = {{"streams", gateway->streams},
                       {"players", gateway->players},
                       {"unreached", gateway->unreached}};
  }
  return without_nuls(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

ProcessEntry entry_in(const sql::Values& row) {
  const Json json = Json::parse(row[3].text());
  ProcessEntry entry{{.id = row[0].number(),
                      .name = row[1].text(),
                      .role = json.at("role"),
                      .version = json.at("version"),
                      .fingerprint = row[2].text(),
                      .answered = json.at("answered"),
                      .objection = json.at("objection")},
                     milliseconds(row[4].number())};
  if (const auto gateway = json.find("gateway"); gateway != json.end()) {
    entry.report.gateway = GatewayReport{gateway->at("streams"), gateway->at("players")};
    gateway->at("unreached").get_to(entry.report.gateway->unreached);
  }
  return entry;
}

}  // namespace

std::optional<ReloadOrder> PostgresNoticeboard::check_in(const ProcessReport& report) {
  const sql::Table order =
      pool_.run(R"(
    WITH own AS (
      INSERT INTO processes (id, name, fingerprint, report) VALUES ($1, $2, $3, $4)
      ON CONFLICT (id) DO UPDATE
      SET fingerprint = excluded.fingerprint, report = excluded.report, beat_at = excluded.beat_at),
    forgotten AS (
      DELETE FROM processes WHERE id = ANY (ARRAY(
        SELECT id FROM processes
        WHERE id <> $1 AND beat_at < clock_timestamp() - $5 * interval '1 ms'
        FOR UPDATE SKIP LOCKED)))
    SELECT number, fingerprint, stage, floor(extract(epoch FROM clock_timestamp() - at) * 1000),
           conductor = $1 OR is_heard(conductor, $6)
    FROM reload_order)",
                {report.id, report.name, report.fingerprint, as_json(report),
                 process_forgotten_after.count(), longest_process_silence.count()});
  if (order.empty()) return std::nullopt;
  const sql::Values& row = order[0];
  auto stage = static_cast<ReloadStage>(row[2].number());
  if (stage == ReloadStage::proposed && !row[4].flag()) stage = ReloadStage::dropped;
  return ReloadOrder{row[0].number(), row[1].text(), stage, milliseconds(row[3].number())};
}

void PostgresNoticeboard::check_out(ProcessId process) {
  pool_.run("DELETE FROM processes WHERE id = $1", {process});
}

std::vector<ProcessEntry> PostgresNoticeboard::processes() {
  const sql::Table rows = pool_.run(R"(
    SELECT id, name, fingerprint, report,
           greatest(0, floor(extract(epoch FROM clock_timestamp() - beat_at) * 1000))
    FROM processes WHERE beat_at > clock_timestamp() - $1 * interval '1 ms' ORDER BY name, id)",
                                    {process_forgotten_after.count()});
  std::vector<ProcessEntry> entries;
  entries.reserve(rows.size());
  for (const sql::Values& row : rows) entries.push_back(entry_in(row));
  return entries;
}

std::optional<std::int64_t> PostgresNoticeboard::propose(ProcessId by,
                                                         const std::string& fingerprint) {
  const sql::Table proposed = pool_.run(R"(
    INSERT INTO reload_order AS last (number, conductor, fingerprint, stage) VALUES (1, $1, $2, 0)
    ON CONFLICT (only_row) DO UPDATE
    SET number = last.number + 1, conductor = $1, fingerprint = $2, stage = 0, at = excluded.at
    WHERE last.stage IN (1, 3) OR last.conductor = $1 OR NOT is_heard(last.conductor, $3)
    RETURNING number)",
                                        {by, fingerprint, longest_process_silence.count()});
  return proposed.empty() ? std::nullopt : std::optional(proposed[0][0].number());
}

bool PostgresNoticeboard::advance(std::int64_t number, ReloadStage stage) {
  return !pool_
              .run("UPDATE reload_order SET stage = $2 WHERE number = $1 RETURNING number",
                   {number, static_cast<std::int64_t>(stage)})
              .empty();
}

}  // namespace yonder
