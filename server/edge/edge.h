// Where a process meets players and operators: their services over gRPC, on a port each with health
// and reflection, and the same over HTTP, beside probes and the console.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "persistence/database.h"
#include "server/content/current_world.h"
#include "server/edge/address.h"
#include "server/edge/web_settings.h"
#include "server/gateway/gateway.h"
#include "server/rpc/named_service.h"
#include "server/security/guard.h"

namespace yonder {

// What an edge serves. All that it points at must outlive the edge.
struct Backstage {
  const CurrentWorld& world;
  Gateway* gateway = nullptr;  // with none, nothing is served to players
  const Database& database;
  Runtime& runtime;
  std::vector<rpc::NamedService> admin_services;
  // The text of /metrics. It runs on the thread that answers probes, and must not block.
  std::function<std::string()> metrics;
};

class Edge {
 public:
  // Listens at once, and is not ready. Throws std::runtime_error, naming the address and the cause,
  // when it cannot listen.
  Edge(const EdgeAddresses& addresses, const WebSettings& web, Backstage backstage,
       const security::Guard& guard);
  ~Edge();

  // With the ports that were really bound.
  const EdgeAddresses& addresses() const;

  // These drive /readyz and gRPC's health service. Any thread may call them.
  void turn_ready();
  void turn_unready(const std::string& why);

  // Gives calls two seconds to end, and then cuts them. End the gateway's streams first, so that
  // players are told why. Call it while the runtime still runs.
  void close();

 private:
  struct Listeners;
  std::unique_ptr<Listeners> listeners_;
};

}  // namespace yonder
