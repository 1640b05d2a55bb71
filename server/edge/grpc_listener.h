// Services on a gRPC port, with health and reflection, and the relay by which browsers reach them.
#pragma once

#include <memory>
#include <vector>

#include "server/edge/address.h"
#include "server/rpc/named_service.h"
#include "server/security/guard.h"

namespace grpc {
class Server;
}

namespace yonder {

namespace relay {
class Relay;
}

class GrpcListener {
 public:
  // `port` is the game's or the admin's. Puts the number that it got into `address`.
  GrpcListener(Address& address, security::Port port, const security::Guard& guard,
               std::vector<rpc::NamedService> services);
  // Gives calls two seconds to end, and then cuts them.
  ~GrpcListener();

  void set_ready(bool ready);
  const std::shared_ptr<relay::Relay>& relay() const { return relay_; }

 private:
  std::vector<rpc::NamedService> services_;
  std::unique_ptr<grpc::Server> server_;
  std::shared_ptr<relay::Relay> relay_;
};

}  // namespace yonder
