// What an update costs a gateway, against a gRPC server that only writes as many bytes.
#pragma once

#include <cstddef>
#include <string>

#include "server/gateway/limits.h"
#include "sim/core/time.h"
#include "tools/bench/measure.h"

namespace yonder::bench::serving {

struct GatewayPlan {
  std::string program;  // the path of `yonder`, which runs the clients
  int clients = 500;
  // In place of 100 movers for each: all the clients in one cell, fighting as many monsters.
  bool melee = false;
  Tick round_ticks = 2 * ticks_per_second;
  GatewayLimits limits;
};

// Each round has a new server and new clients, so that neither side pays for the other's idling.
Report measure_gateway(int rounds, const GatewayPlan& plan);

}  // namespace yonder::bench::serving
