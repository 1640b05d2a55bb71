#pragma once

#include <functional>
#include <memory>
#include <string>

#include "persistence/registry.h"
#include "server/runtime/runtime.h"

namespace yonder {

struct World;

// New content for a shard. It commits and stops all its sectors, changes its world, and starts each
// again with the fights that it had. So no frame, command or ref is ever of two worlds.
struct Adoption {
  std::shared_ptr<const World> world;
  WorldIdentity identity;
  // Called while no sector runs. They start again once it has called `go_on`.
  std::function<void(Task go_on)> between;
  // Called once they all run, or with the reason why nothing was changed. A shard that is stopping
  // may never call it.
  std::function<void(const std::string& refusal)> done;
};

}  // namespace yonder
