// The two servers of the gateway's benchmark, each on a free port of the loopback.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "server/gateway/limits.h"
#include "tools/bench/serving/parade.h"

namespace yonder::bench::serving {

// Destroying it ends the streams.
class Broadcaster {
 public:
  virtual ~Broadcaster() = default;

  virtual std::string address() const = 0;
  virtual std::int64_t joined() const = 0;
  // Owes every client an update.
  virtual void publish(Frame frame) = 0;
  // Whether the last frame's updates are all on their way.
  virtual bool caught_up() const = 0;
};

// The server's own gateway, game service, listener and threads, with the parade for its shard.
std::unique_ptr<Broadcaster> open_gateway(const Parade& parade, std::shared_ptr<const World> world,
                                          const GatewayLimits& limits);

// gRPC with its default settings. All clients are written the one buffer.
std::unique_ptr<Broadcaster> open_bare_server(std::size_t update_bytes);

}  // namespace yonder::bench::serving
