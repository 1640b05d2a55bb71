// The folder of a private cluster, and the two locks that tell who is using it.
//
// A server locks the marker file, and shares that lock with nobody. The folder itself is locked
// through the descriptor that every PostgreSQL process inherits, so that lock comes free exactly
// when the last of them has died. Unlike a pid, it is fooled by no zombie and no reused number.
#pragma once

#include <filesystem>

#include "persistence/child_process.h"

namespace yonder {

class ClusterFolder {
 public:
  static constexpr std::string_view name = "postgres";
  static constexpr std::string_view cluster = "cluster";  // PostgreSQL's data directory
  static constexpr std::string_view socket = ".s.PGSQL.5432";

  // Makes or opens the folder under `data`, stops a PostgreSQL that a killed server left running in
  // it, and clears away what a dead one left behind.
  explicit ClusterFolder(const std::filesystem::path& data);

  const std::filesystem::path& path() const { return path_; }
  int descriptor() const { return folder_.number(); }
  Account owner() const { return owner_; }

 private:
  void lock_marker();
  void make_private();
  void evict_orphans() const;

  std::filesystem::path path_;
  Descriptor marker_;
  Descriptor folder_;  // closes first, so whoever gets the marker next finds it free
  Account owner_;
};

}  // namespace yonder
