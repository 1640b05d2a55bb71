#pragma once

#include "server/gateway/limits.h"
#include "sim/state/records.h"
#include "yonder/v1/welcome.pb.h"

namespace yonder::wire {

v1::Welcome welcome(const World& world, const GatewayLimits& limits, const PlayerRecord& player);

}  // namespace yonder::wire
