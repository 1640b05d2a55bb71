#include "server/admin/cluster_view.h"

#include <algorithm>
#include <map>

#include "server/placement/placement.h"

namespace yonder::admin {
namespace {

void write(const SectorLoad& load, v1::Sector& out) {
  out.set_millicores(load.millicores);
  out.set_players(load.players);
  out.set_queued(load.queued);
  out.set_fighting(load.fighting);
  out.set_held(load.held);
  out.set_recorded(load.recorded);
  out.set_thrifty(load.tempo.thrifty);
  out.set_tempo_percent(load.tempo.percent);
}

void write(const ClusterSurvey& survey, const ShardEntry& shard, v1::Shard& out) {
  out.set_name(shard.identity.name);
  out.set_link_address(shard.identity.link_address);
  out.set_version(shard.identity.version);
  out.set_generation(shard.generation);
  out.set_state(state_of(shard));
  out.set_silence_ms(shard.silence.count());
  for (const Ownership& sector : survey.sectors) {
    if (sector.owner != shard.pulse.shard) continue;
    out.add_sectors(sector.sector);
    // Its report may still tell of sectors that it has lost since.
    if (const SectorLoad* load = load_of(shard, sector.sector)) {
      out.set_players(out.players() + load->players);
      out.set_millicores(out.millicores() + load->millicores);
    }
  }
}

}  // namespace

v1::ShardState state_of(const ShardEntry& shard) {
  if (shard.silence >= longest_fit_silence) return v1::SHARD_STATE_SILENT;
  if (shard.report.stopping) return v1::SHARD_STATE_STOPPING;
  return shard.drain ? v1::SHARD_STATE_DRAINING : v1::SHARD_STATE_SERVING;
}

const ShardEntry* owner_of(const ClusterSurvey& survey, const Ownership& sector) {
  const auto found = std::ranges::find(survey.shards, sector.owner,
                                       [](const ShardEntry& shard) { return shard.pulse.shard; });
  return found == survey.shards.end() ? nullptr : &*found;
}

const SectorLoad* load_of(const ShardEntry& shard, const std::string& sector) {
  const auto found = std::ranges::find(shard.report.loads, sector, &SectorLoad::sector);
  return found == shard.report.loads.end() ? nullptr : &*found;
}

v1::ListShardsResponse list_shards(const ClusterSurvey& survey) {
  std::multimap<std::string, const ShardEntry*> by_name;
  for (const ShardEntry& shard : survey.shards) by_name.emplace(shard.identity.name, &shard);
  v1::ListShardsResponse response;
  for (const auto& [name, shard] : by_name) write(survey, *shard, *response.add_shards());
  return response;
}

v1::ListGatewaysResponse list_gateways(const std::vector<ProcessEntry>& processes) {
  v1::ListGatewaysResponse response;
  for (const auto& [process, silence] : processes) {
    if (!process.gateway) continue;
    v1::Gateway& out = *response.add_gateways();
    out.set_name(process.name);
    out.set_version(process.version);
    out.set_fingerprint(process.fingerprint);
    out.set_silence_ms(silence.count());
    out.set_streams(process.gateway->streams);
    out.set_players(process.gateway->players);
    for (const std::string& shard : process.gateway->unreached) out.add_unreached(shard);
  }
  return response;
}

v1::ListSectorsResponse list_sectors(const ClusterSurvey& survey,
                                     const std::vector<SectorEntry>& stored) {
  std::map<std::string, SectorEntry> commits;
  for (const SectorEntry& entry : stored) commits[entry.name] = entry;
  v1::ListSectorsResponse response;
  for (const Ownership& sector : survey.sectors) {
    v1::Sector& out = *response.add_sectors();
    out.set_name(sector.sector);
    out.set_epoch(sector.epoch);
    out.set_near_cells(commits[sector.sector].near_cells);
    out.set_time_ms(commits[sector.sector].time.ms);
    out.set_pinned_to(sector.pinned_to);
    if (sector.move) out.set_moving_to(sector.move->to_shard);
    out.set_quarantine(sector.quarantine);
    const ShardEntry* owner = owner_of(survey, sector);
    if (owner) out.set_shard(owner->identity.name);
    const SectorLoad* load = owner ? load_of(*owner, sector.sector) : nullptr;
    write(load ? *load : SectorLoad{}, out);
  }
  return response;
}

}  // namespace yonder::admin
