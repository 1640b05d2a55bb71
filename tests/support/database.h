// A real, empty PostgreSQL for one test, gone when the test ends. It takes about a second.
// Link the CMake target `persistence`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "persistence/connection.h"
#include "persistence/private_cluster.h"
#include "tests/support/files.h"

namespace yonder::test {

class TestDatabase {
 public:
  TestDatabase() { start(); }

  // For `open_database`, or for `--db` of another process. It stays the same across a restart.
  const std::string& url() const { return url_; }

  void stop() { cluster_.reset(); }
  void start() {
    cluster_.emplace(folder_.path(), PrivateCluster::Disk::unsynced);
    url_ = cluster_->url();
  }

  // Runs any number of statements on a new connection, and returns the last one's rows.
  sql::Table run(std::string_view script) const { return sql::Connection(url_).run_script(script); }
  // The first column of the first row, as text.
  std::string value(std::string_view script) const { return run(script).at(0).at(0).text(); }

 private:
  ScratchDir folder_;
  std::optional<PrivateCluster> cluster_;
  std::string url_;
};

}  // namespace yonder::test
