// `yonder serve` on free ports of the loopback, with a new private PostgreSQL.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "persistence/private_cluster.h"
#include "tools/bench/content_folder.h"
#include "tools/bench/serving/consumption.h"
#include "tools/bench/serving/subprocess.h"

namespace yonder::bench::serving {

class Deployment {
 public:
  // Returns once it serves, or throws std::runtime_error with the server's log.
  Deployment(const std::string& program, const std::filesystem::path& world, bool split);

  const std::string& game_address() const { return game_address_; }
  // Of `server`, or of `shard` and `gateway`; of this process, as `bots`; and the CPU of
  // `database`.
  std::map<std::string, Consumption> consumption() const;

 private:
  // Returns its log so far.
  std::string start(const std::string& name, std::vector<std::string> command,
                    const std::vector<std::string>& flags);

  ContentFolder data_;
  std::optional<PrivateCluster> cluster_;  // a lone server runs its own
  std::map<std::string, Subprocess> servers_;
  std::string game_address_;
};

}  // namespace yonder::bench::serving
