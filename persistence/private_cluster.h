// A PostgreSQL of the server's own, so that one command runs a world. It lives in `postgres/` under
// the data folder, and listens only on a socket there that no other user can reach.
//
// It runs in its own session, so Ctrl-C does not reach it: it stops when this object is destroyed,
// after the last commit. If the server is killed first, the next one on the folder cleans up.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "persistence/child_process.h"
#include "persistence/cluster_folder.h"

namespace yonder {

class PrivateCluster {
 public:
  // Unsynced data survives the death of any process, but not the machine's.
  enum class Disk : std::uint8_t { synced, unsynced };

  // Returns once it accepts connections. Throws std::runtime_error, saying what to do.
  explicit PrivateCluster(const std::filesystem::path& data, Disk disk = Disk::synced);

  // Good for any process of this user, while this object lives.
  std::string url() const;
  bool running() { return postmaster_->running(); }

 private:
  void initialise(const std::filesystem::path& programs, Disk disk) const;
  void start(const std::filesystem::path& programs, Disk disk);
  Launch launch(std::vector<std::string> command) const;
  [[noreturn]] void fail(std::string_view what) const;

  ClusterFolder folder_;
  std::optional<ChildProcess> postmaster_;
};

}  // namespace yonder
