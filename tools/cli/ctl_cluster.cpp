// The commands of `yonder ctl` about shards and where sectors run.
#include <fmt/format.h>

#include <set>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "yonder/v1/cluster_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using Cluster = v1::ClusterService::Stub;

struct ClusterFlags {
  std::string sector;
  std::string shard;
  std::int64_t wait_s = 30;
};

std::string state_text(v1::ShardState state) {
  switch (state) {
    case v1::SHARD_STATE_SERVING: return "serving";
    case v1::SHARD_STATE_DRAINING: return "draining";
    case v1::SHARD_STATE_STOPPING: return "stopping";
    case v1::SHARD_STATE_SILENT: return "silent";
    default: return "unknown";
  }
}

std::string cores_text(std::int32_t millicores) {
  return fmt::format("{:.3f}", millicores / 1000.0);
}

std::set<std::string> sectors_of_silent_shards(const Options& options) {
  std::set<std::string> sectors;
  const v1::ListShardsResponse response = call(options, &Cluster::ListShards);
  for (const v1::Shard& shard : response.shards())
    if (shard.state() == v1::SHARD_STATE_SILENT)
      sectors.insert(shard.sectors().begin(), shard.sectors().end());
  return sectors;
}

std::string notes_on(const v1::Sector& sector, bool shard_is_silent) {
  std::vector<std::string> notes;
  if (shard_is_silent) notes.emplace_back("its shard is silent");
  if (sector.held()) notes.emplace_back("paused by an operator");
  if (sector.recorded()) notes.emplace_back("recorded");
  if (sector.fighting()) notes.emplace_back("fighting");
  if (sector.thrifty()) notes.emplace_back("thrifty");
  if (!sector.pinned_to().empty()) notes.push_back("pinned to " + sector.pinned_to());
  if (!sector.moving_to().empty()) notes.push_back("moving to " + sector.moving_to());
  if (!sector.quarantine().empty()) notes.push_back("quarantined: " + sector.quarantine());
  return or_dash(fmt::format("{}", fmt::join(notes, ", ")));
}

Report placed(const ClusterFlags& flags, std::int64_t epoch, std::string_view how) {
  return {{{"sector", flags.sector}, {"shard", flags.shard}, {"epoch", epoch}},
          {fmt::format("{} {} {}, in epoch {}", flags.sector, how, flags.shard, epoch)}};
}

Report shards(const Options& options, const ClusterFlags&) {
  const v1::ListShardsResponse response = call(options, &Cluster::ListShards);
  Json list = Json::array();
  Table table{
      {"SHARD", "ADDRESS", "VERSION", "GENERATION", "STATE", "SECTORS", "PLAYERS", "CORES"}};
  for (const v1::Shard& shard : response.shards()) {
    list.push_back({{"name", shard.name()},
                    {"address", shard.link_address()},
                    {"version", shard.version()},
                    {"generation", shard.generation()},
                    {"state", state_text(shard.state())},
                    {"silence_ms", shard.silence_ms()},
                    {"sectors", std::vector(shard.sectors().begin(), shard.sectors().end())},
                    {"players", shard.players()},
                    {"millicores", shard.millicores()}});
    table.push_back({shard.name(), or_dash(shard.link_address()), or_dash(shard.version()),
                     std::to_string(shard.generation()), state_text(shard.state()),
                     std::to_string(shard.sectors_size()), std::to_string(shard.players()),
                     cores_text(shard.millicores())});
  }
  return {{{"shards", list}}, {table}};
}

Report gateways(const Options& options, const ClusterFlags&) {
  const v1::ListGatewaysResponse response = call(options, &Cluster::ListGateways);
  Table table{{"GATEWAY", "VERSION", "CONTENT", "SILENCE", "STREAMS", "PLAYERS", "CANNOT REACH"}};
  for (const v1::Gateway& gateway : response.gateways()) {
    table.push_back({gateway.name(), or_dash(gateway.version()), gateway.fingerprint(),
                     fmt::format("{} s", gateway.silence_ms() / 1000),
                     std::to_string(gateway.streams()), std::to_string(gateway.players()),
                     or_dash(fmt::format("{}", fmt::join(gateway.unreached(), "; ")))});
  }
  return {json_of(response), {table}};
}

Report sectors(const Options& options, const ClusterFlags&) {
  const v1::ListSectorsResponse response = call(options, &Cluster::ListSectors);
  const std::set<std::string> forsaken = sectors_of_silent_shards(options);
  Json list = Json::array();
  Table table{{"SECTOR", "SHARD", "EPOCH", "NEAR CELLS", "LAST COMMIT", "CORES", "PLAYERS",
               "QUEUED", "TEMPO", "NOTES"}};
  for (const v1::Sector& sector : response.sectors()) {
    list.push_back({{"name", sector.name()},
                    {"shard", sector.shard()},
                    {"epoch", sector.epoch()},
                    {"near_cells", sector.near_cells()},
                    {"time_ms", sector.time_ms()},
                    {"millicores", sector.millicores()},
                    {"players", sector.players()},
                    {"queued", sector.queued()},
                    {"fighting", sector.fighting()},
                    {"thrifty", sector.thrifty()},
                    {"tempo_percent", sector.tempo_percent()},
                    {"pinned_to", sector.pinned_to()},
                    {"moving_to", sector.moving_to()},
                    {"quarantine", sector.quarantine()},
                    {"held", sector.held()},
                    {"recorded", sector.recorded()}});
    table.push_back({sector.name(), or_dash(sector.shard()), std::to_string(sector.epoch()),
                     std::to_string(sector.near_cells()), calendar_text(sector.time_ms()),
                     cores_text(sector.millicores()), std::to_string(sector.players()),
                     std::to_string(sector.queued()), fmt::format("{}%", sector.tempo_percent()),
                     notes_on(sector, forsaken.contains(sector.name()))});
  }
  return {{{"sectors", list}}, {table}};
}

Report move_sector(const Options& options, const ClusterFlags& flags) {
  v1::MoveSectorRequest request;
  request.set_sector(plain("the sector", flags.sector));
  request.set_shard(plain("the shard", flags.shard));
  request.mutable_wait()->set_seconds(static_cast<std::int32_t>(flags.wait_s));
  return placed(flags, call(options, &Cluster::MoveSector, request).epoch(), "runs on");
}

Report pin(const Options& options, const ClusterFlags& flags) {
  v1::PinSectorRequest request;
  request.set_sector(plain("the sector", flags.sector));
  request.set_shard(plain("the shard", flags.shard));
  return placed(flags, call(options, &Cluster::PinSector, request).epoch(), "is pinned to");
}

Report unpin(const Options& options, const ClusterFlags& flags) {
  v1::UnpinSectorRequest request;
  request.set_sector(plain("the sector", flags.sector));
  call(options, &Cluster::UnpinSector, request);
  return {{{"sector", flags.sector}}, {fmt::format("{} is not pinned", flags.sector)}};
}

Report drain(const Options& options, const ClusterFlags& flags) {
  v1::DrainShardRequest request;
  request.set_shard(plain("the shard", flags.shard));
  request.mutable_wait()->set_seconds(static_cast<std::int32_t>(flags.wait_s));
  const v1::DrainShardResponse response = call(options, &Cluster::DrainShard, request);
  const std::vector given(response.sectors().begin(), response.sectors().end());
  return {{{"shard", flags.shard}, {"sectors", given}},
          {fmt::format("{} is drained; sectors given away: {}", flags.shard, given.size())}};
}

Report undrain(const Options& options, const ClusterFlags& flags) {
  v1::UndrainShardRequest request;
  request.set_shard(plain("the shard", flags.shard));
  call(options, &Cluster::UndrainShard, request);
  return {{{"shard", flags.shard}}, {fmt::format("{} may take sectors", flags.shard)}};
}

Report lift_quarantine(const Options& options, const ClusterFlags& flags) {
  v1::LiftQuarantineRequest request;
  request.set_sector(plain("the sector", flags.sector));
  const std::string why = call(options, &Cluster::LiftQuarantine, request).quarantine();
  return {{{"sector", flags.sector}, {"quarantine", why}},
          {fmt::format("{} may be taken again; it was quarantined for: {}", flags.sector, why)}};
}

}  // namespace

void add_cluster_commands(Commands& commands) {
  Family<ClusterFlags> family(commands);
  ClusterFlags& flags = family.flags();
  const auto sector = [&](CommandLine line) {
    return line.text("sector", flags.sector, "A name from `ctl sectors`", Need::required);
  };
  const auto shard = [&](CommandLine line) {
    return line.text("shard", flags.shard, "A name from `ctl shards`", Need::required);
  };
  const auto waiting = [&](CommandLine line) {
    line.number("--wait", flags.wait_s, 0, 3600, "Seconds to wait for players' fights to end");
  };
  family.add("shards", "List the shards, and what each carries", shards);
  family.add("gateways", "List the gateways, and the shards that any cannot reach", gateways);
  family.add("sectors", "List the sectors, and who holds each", sectors);
  waiting(shard(
      sector(family.add("move", "Move a sector, and return once it runs there", move_sector))));
  shard(sector(family.add("pin", "Move a sector to a shard, and keep it there", pin)));
  sector(family.add("unpin", "Let a sector be moved for balance again", unpin));
  waiting(shard(
      family.add("drain", "Empty a shard, and return once its sectors run elsewhere", drain)));
  shard(family.add("undrain", "Let a shard take sectors again", undrain));
  sector(
      family.add("lift-quarantine", "Let shards take a quarantined sector again", lift_quarantine));
}

}  // namespace yonder::cli::ctl
