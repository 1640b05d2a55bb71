// A gateway's end of its links. It finds the shards in the registry, keeps a link to each, and
// makes of them the one ShardLink that a gateway sees.
//
// Any thread may call. Stop the runtime and the network before destroying it.
#pragma once

#include <cstddef>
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

struct Routes {
  bool surveyed = false;           // the registry has answered at least once
  std::size_t shards = 0;          // that it listed then, with this process's own
  std::size_t links = 0;           // open, with the one to this process's own shard
  std::vector<SectorRef> running;  // in order; a paused sector is not among them
  std::string refusal;             // why a listed shard will not link; usually empty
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

  Routes routes() const;

  void submit(SectorRef sector, std::vector<Command> commands) override;
  void follow(RecordId player) override;
  void unfollow(RecordId player) override;
  void forget(SectorRef sector) override;

 private:
  class Links;
  std::unique_ptr<Links> links_;
};

}  // namespace yonder
