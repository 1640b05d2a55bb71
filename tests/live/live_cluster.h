// Real shards and gateways on loopback, with a PostgreSQL of their own. None outlives the cluster.
// Whatever cannot be done, or does not come about within a minute, is thrown.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "persistence/connection.h"
#include "persistence/private_cluster.h"
#include "tests/live/served.h"

namespace yonder::test {

class LiveCluster {
 public:
  using Flags = std::vector<std::string>;

  explicit LiveCluster(std::filesystem::path first_world,
                       PrivateCluster::Disk disk = PrivateCluster::Disk::unsynced);
  ~LiveCluster();

  // Returns once it listens. An earlier process of that name must have been told to end; it is
  // waited for, and its game address is used again.
  Served& start(const std::string& role, const std::string& name, Flags flags = {});
  // Starts shards and gateways, and returns once all are ready and every sector has a shard.
  void start_all(const std::vector<std::string>& shards, const std::vector<std::string>& gateways);
  Served& operator[](const std::string& name) { return *nodes_.at(name); }

  std::string url() const { return url_; }
  std::filesystem::path database_log() const { return data_.path() / "postgres/log"; }
  void start_database();
  void stop_database();
  // With no checkpoint, so that it recovers from its log as after a crash.
  void stop_database_immediately();

  sql::Table query(std::string_view statement, const sql::Values& parameters = {});
  // The first column of the first row, or nothing.
  std::string value(std::string_view statement, const sql::Values& parameters = {});
  // The name of its shard, or nothing.
  std::string owner_of(const std::string& sector);
  // Until a statement that gives one boolean gives true.
  void await_sql(const std::string& statement, const sql::Values& parameters = {});

  // Of every process that has run, and of the database's latest.
  std::string logs() const;

  std::filesystem::path world;  // for processes that start from now on

 private:
  ScratchDir data_;
  PrivateCluster::Disk disk_;
  std::optional<PrivateCluster> postgres_;
  std::string url_;
  std::optional<sql::Connection> connection_;
  std::map<std::string, std::unique_ptr<Served>> nodes_;
  std::string past_logs_;
};

}  // namespace yonder::test
