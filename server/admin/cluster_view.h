// Answers about shards and sectors, worked out from one survey.
#pragma once

#include <string>
#include <vector>

#include "persistence/archive.h"
#include "persistence/noticeboard.h"
#include "persistence/registry.h"
#include "yonder/v1/cluster_service.pb.h"

namespace yonder::admin {

v1::ShardState state_of(const ShardEntry& shard);
// Null when nobody holds it.
const ShardEntry* owner_of(const ClusterSurvey& survey, const Ownership& sector);
// Null unless the shard has reported on it.
const SectorLoad* load_of(const ShardEntry& shard, const std::string& sector);

v1::ListShardsResponse list_shards(const ClusterSurvey& survey);
v1::ListGatewaysResponse list_gateways(const std::vector<ProcessEntry>& processes);
v1::ListSectorsResponse list_sectors(const ClusterSurvey& survey,
                                     const std::vector<SectorEntry>& stored);

}  // namespace yonder::admin
