// Where a process meets the network: players' services and the admin service over gRPC, on a port
// each with health and reflection, and HTTP for probes.
#pragma once

#include <memory>

#include "persistence/database.h"
#include "server/accounts/authenticator.h"
#include "server/edge/address.h"
#include "server/gateway/gateway.h"

namespace yonder {

struct EdgeAddresses {
  Address game{"127.0.0.1", 7400};
  Address admin{"127.0.0.1", 7401};
  Address http{"127.0.0.1", 7402};
};

class Edge {
 public:
  // Listens at once, and is not ready. Throws std::runtime_error, naming the address and the cause,
  // when it cannot listen.
  Edge(const EdgeAddresses& addresses, std::shared_ptr<const World> world, Gateway& gateway,
       const Database& database, ShardLink& shards, Runtime& runtime,
       const accounts::Authenticator& authenticator);
  ~Edge();

  // With the ports that were really bound.
  const EdgeAddresses& addresses() const;
  // Drives /readyz and gRPC's health service. Any thread may call it.
  void set_ready(bool ready);
  // Turns unready, stops the gateway, and closes the listeners, giving calls two seconds to end.
  // Call it while the runtime still runs, so that players are logged out and told why.
  void stop();

 private:
  struct Listeners;
  std::unique_ptr<Listeners> listeners_;
};

}  // namespace yonder
