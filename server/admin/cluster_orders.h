// Operators' orders to the shards. Each is checked against a survey and stored in the registry,
// where the shards find it. These block, and throw Rejection or what the registry throws.
#pragma once

#include <functional>
#include <string>

#include "persistence/registry.h"
#include "server/admin/checks.h"
#include "yonder/v1/cluster_service.pb.h"

namespace yonder::admin {

// An order that takes time.
template <class Response>
struct StandingOrder {
  FightWait wait{0};
  // Is shown survey after survey. Says what is still to happen, or fills in the response and says
  // nothing. Throws Rejection once the order can no longer be carried out.
  std::function<std::string(const ClusterSurvey&, Response&)> awaited;
};

StandingOrder<v1::MoveSectorResponse> order(Registry& registry,
                                            const v1::MoveSectorRequest& request);
StandingOrder<v1::PinSectorResponse> order(Registry& registry, const v1::PinSectorRequest& request);
StandingOrder<v1::DrainShardResponse> order(Registry& registry,
                                            const v1::DrainShardRequest& request);

v1::UnpinSectorResponse apply(Registry& registry, const v1::UnpinSectorRequest& request);
v1::UndrainShardResponse apply(Registry& registry, const v1::UndrainShardRequest& request);
v1::LiftQuarantineResponse apply(Registry& registry, const v1::LiftQuarantineRequest& request);

}  // namespace yonder::admin
