// One server process: a shard and a gateway, joined to a database and to the network.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "server/edge/edge.h"

namespace yonder {

struct NodeSettings {
  std::string database_url;  // when empty, a private PostgreSQL runs under `data_folder`
  std::string data_folder;
  EdgeAddresses addresses;
  std::optional<std::uint64_t> seed;
  std::string record_to;     // a new file, or empty
  std::string world_folder;  // for the recording to name
};

// Serves until SIGTERM or SIGINT, and says whether everything was committed before it stopped.
// Call it before starting any other thread. Throws, naming the cause, when it cannot start.
bool serve(const std::shared_ptr<const World>& world, const NodeSettings& settings);

}  // namespace yonder
