// Pipes as gRPC streams, behind the link's secret and its TLS.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "server/link/network.h"
#include "server/rpc/named_service.h"

namespace yonder {

namespace security {
class Guard;
}

class GrpcNetwork final : public Network {
 public:
  // Binds `listen_address`, such as "127.0.0.1:0", or throws std::runtime_error. With an empty one
  // it only dials. It starts threads, and the guard must outlive it. The `lodger`, if there is one,
  // is served on the same port.
  GrpcNetwork(const security::Guard& guard, const std::string& listen_address,
              std::size_t most_unsent_bytes = max_unsent_bytes, rpc::NamedService lodger = {});
  ~GrpcNetwork() override;

  // The one that was bound; zero when it only dials.
  std::uint16_t port() const;
  // Closes every pipe, and gives what was sent a second to arrive. Once it returns, no receiver is
  // called. The destructor calls it too.
  void shut_down();

  void listen(Accept accept) override;
  std::shared_ptr<Pipe> dial(const std::string& address,
                             std::shared_ptr<Receiver> receiver) override;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace yonder
