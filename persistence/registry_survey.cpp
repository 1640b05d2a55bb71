// Reading the cluster. A shard's report is JSON that leaves out whatever has its usual value, and
// readers ignore keys that they do not know, so versions that run side by side may differ in it.

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "persistence/postgres_registry.h"

namespace yonder {
namespace {

using Json = nlohmann::json;

constexpr std::string_view all_shards = R"(
  SELECT coalesce(json_agg(entry ORDER BY id), '[]') FROM (
    SELECT id, beats, name, link_address, version, oldest_protocol, newest_protocol, generation,
           greatest(0, floor(extract(epoch FROM clock_timestamp() - beat_at) * 1000)) AS silence_ms,
           drain_wait_ms, report
    FROM shards JOIN generations ON number = generation) AS entry)";

void load_fields(auto& load, const auto& field) {
  const SectorLoad usual;
  field("sector", load.sector, usual.sector);
  field("millicores", load.millicores, usual.millicores);
  field("players", load.players, usual.players);
  field("queued", load.queued, usual.queued);
  field("full", load.full, usual.full);
  field("fighting", load.fighting, usual.fighting);
  field("settling", load.settling, usual.settling);
  field("held", load.held, usual.held);
  field("recorded", load.recorded, usual.recorded);
  field("thrifty", load.tempo.thrifty, usual.tempo.thrifty);
  field("percent", load.tempo.percent, usual.tempo.percent);
}

ShardReport report_in(const Json& json) {
  ShardReport report{.stopping = json.value("stopping", false)};
  if (!json.contains("loads")) return report;
  for (const Json& stored : json.at("loads"))
    load_fields(report.loads.emplace_back(), [&](const char* key, auto& value, const auto&) {
      if (const auto found = stored.find(key); found != stored.end()) found->get_to(value);
    });
  return report;
}

std::vector<ShardEntry> shards_in(const sql::Value& list) {
  std::vector<ShardEntry> shards;
  for (const Json& stored : Json::parse(list.text())) {
    ShardEntry& entry = shards.emplace_back();
    stored.at("id").get_to(entry.pulse.shard);
    stored.at("beats").get_to(entry.pulse.beats);
    stored.at("name").get_to(entry.identity.name);
    stored.at("link_address").get_to(entry.identity.link_address);
    stored.at("version").get_to(entry.identity.version);
    stored.at("oldest_protocol").get_to(entry.identity.protocols.oldest);
    stored.at("newest_protocol").get_to(entry.identity.protocols.newest);
    stored.at("generation").get_to(entry.generation);
    entry.silence = std::chrono::milliseconds(stored.at("silence_ms").get<std::int64_t>());
    if (const Json& wait = stored.at("drain_wait_ms"); !wait.is_null())
      entry.drain = FightWait(wait.get<std::int64_t>());
    entry.report = report_in(stored.at("report"));
  }
  return shards;
}

Ownership ownership_in(const sql::Values& row) {
  Ownership ownership{.sector = row[0].text(),
                      .owner = row[1].number(),
                      .epoch = row[2].number(),
                      .generation = row[3].number(),
                      .pinned_to = row[4].text(),
                      .quarantine = row[7].text()};
  if (!row[5].text().empty()) ownership.move = MoveOrder{row[5].text(), FightWait(row[6].number())};
  return ownership;
}

}  // namespace

std::string report_as_json(const ShardReport& report) {
  Json json{{"stopping", report.stopping}, {"loads", Json::array()}};
  for (const SectorLoad& load : report.loads) {
    Json& stored = json["loads"].emplace_back(Json::object());
    load_fields(load, [&](const char* key, const auto& value, const auto& usual) {
      if (value != usual) stored[key] = value;
    });
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

ClusterSurvey PostgresRegistry::survey() {
  // The world's row is the one that has the shards beside it.
  static const std::string statement = fmt::format(R"(
    SELECT name, owner, epoch, generation, pinned_to, move_to, move_wait_ms, quarantine, NULL::json
    FROM sectors
    UNION ALL SELECT name, 0, 0, 0, NULL, NULL, 0, NULL, ({}) FROM world
    ORDER BY name)",
                                                   all_shards);
  const sql::Table rows = looks_.run(statement);
  ClusterSurvey seen;
  seen.sectors.reserve(rows.size());
  for (const sql::Values& row : rows) {
    if (row[8].text().empty()) {
      seen.sectors.push_back(ownership_in(row));
    } else {
      seen.world = row[0].text();
      seen.shards = shards_in(row[8]);
    }
  }
  return seen;
}

std::vector<ShardEntry> PostgresRegistry::shards() {
  return shards_in(looks_.run(all_shards).at(0)[0]);
}

}  // namespace yonder
