// Where a process meets players and operators: their services over gRPC, on a port each with health
// and reflection, and HTTP for probes.
#pragma once

#include <memory>
#include <string>

#include "persistence/database.h"
#include "server/edge/address.h"
#include "server/gateway/gateway.h"
#include "server/security/guard.h"

namespace yonder {

class Edge {
 public:
  // Listens at once, and is not ready. With no gateway it opens no game port. Throws
  // std::runtime_error, naming the address and the cause, when it cannot listen.
  Edge(const EdgeAddresses& addresses, const std::shared_ptr<const World>& world, Gateway* gateway,
       const Database& database, Runtime& runtime, const security::Guard& guard);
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
