// One server process: a shard, a gateway or both, joined to a database and to the network.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "persistence/keeping.h"
#include "server/edge/edge.h"
#include "server/participant/role.h"

namespace yonder {

struct NodeSettings {
  Role role = Role::all;
  std::string name;  // when empty, the host's and the process's id
  Address link{"127.0.0.1", 0};
  std::string advertise;  // the host by which gateways reach the link; when empty, the link's own
  std::chrono::seconds drain_wait{20};
  int threads = 0;           // for ticks; zero is one for each core, and at least two
  std::string version;       // of the program
  std::string database_url;  // when empty, a private PostgreSQL runs under `data_folder`
  std::string data_folder;
  Keeping keeping;
  EdgeAddresses addresses;
  WebSettings web;
  security::Settings security;
  std::optional<std::uint64_t> seed;
  std::string record_to;     // a new file, or empty
  std::string world_folder;  // where the world was loaded from, and is again at a reload
  std::string recordings_folder = "yonder-recordings";
  bool dev = false;  // it reloads when a file is saved, and lets operators edit the world's tables
};

// Serves until SIGTERM or SIGINT, and says whether everything was committed before it stopped.
// Call it before starting any other thread. Throws, naming the cause, when it cannot start.
bool serve(std::shared_ptr<const World> world, const NodeSettings& settings);

}  // namespace yonder
