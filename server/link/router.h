// A gateway's end of its links. It finds the shards in the registry, keeps a link to each, and
// makes of them the one ShardLink that a gateway sees.
//
// Any thread may call. Stop the runtime and the network before destroying it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "server/link/link.h"
#include "server/link/network.h"
#include "server/runtime/runtime.h"

namespace yonder {

class Audience;
class Registry;
struct World;

struct ShardRoute {
  std::string address;
  bool linked = false;
  std::string trouble;  // why not; empty until the first dialling has failed
};

struct Routes {
  std::vector<ShardRoute> shards;  // that the registry last listed, with this process's own
  std::size_t links = 0;           // open, with the one to this process's own shard
  std::vector<SectorRef> running;  // in order; a paused sector is not among them
  std::string refusal;             // why a listed shard will not link; usually empty
  std::uint64_t bytes_sent = 0;    // over all links to other processes, since the start
  std::uint64_t bytes_received = 0;
};

class Router final : public ShardLink {
 public:
  Router(const std::shared_ptr<const World>& world, Runtime& runtime, Registry& registry,
         Network& network);
  ~Router() override;

  // Before `start`, when this process has a shard too. Its link address is never dialled.
  void attach(Audience& audience, std::string link_address);
  void start(GatewayLink& gateway);
  // Closes the links behind all that has been submitted, and dials no more. It is done when
  // `routes().links` is zero.
  void stop();

  // For a reload, after `start`. With a shard in this process, call it just after Audience::adopt.
  // It passes the content on to the gateway, and calls `done` on its own lane once that has it.
  void adopt(const std::shared_ptr<const World>& world, Task done = {});

  Routes routes() const;

  void submit(SectorRef sector, std::vector<Command> commands) override;
  void follow(RecordId player) override;
  void unfollow(RecordId player) override;
  void forget(SectorRef sector) override;
  void adopted(std::shared_ptr<const World> world) override;

 private:
  class Links;
  std::unique_ptr<Links> links_;
};

}  // namespace yonder
