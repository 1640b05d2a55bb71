#include "tests/live/live_cluster.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

namespace yonder::test {
namespace {

// A loopback address that no other test has. Clients go on dialling a process that has died, and
// on a shared address its port could meanwhile be given to somebody else.
std::string own_host() {
  const pid_t id = getpid();
  return fmt::format("127.{}.{}.{}", 1 + (id >> 16), (id >> 8) & 255, id & 255);
}

std::string log_of(const std::string& name, const Served& node) {
  return fmt::format("==== {} ====\n{}", name, node.process.err());
}

}  // namespace

LiveCluster::LiveCluster(std::filesystem::path first_world, PrivateCluster::Disk disk)
    : world(std::move(first_world)), disk_(disk) {
  start_database();
}

// A frozen process would not heed the SIGTERM of its own destructor.
LiveCluster::~LiveCluster() {
  for (const auto& [name, node] : nodes_) node->process.signal(SIGKILL);
}

Served& LiveCluster::start(const std::string& role, const std::string& name, Flags flags) {
  std::string game = own_host() + ":0";
  if (nodes_.contains(name)) {
    Served& earlier = (*this)[name];
    await(name + " to end", [&] { return !earlier.process.running(); });
    if (!earlier.game.empty()) game = earlier.game;
    past_logs_ += log_of(name, earlier);
    nodes_.erase(name);
  }
  flags.insert(flags.end(), {"--db", url_, "--role", role, "--name", name});
  // A certificate names only the usual address.
  if (std::ranges::count(flags, "--tls") == 0)
    flags.insert(flags.end(), {"--game", game, "--link", own_host() + ":0"});
  return *nodes_.emplace(name, std::make_unique<Served>(flags, world)).first->second;
}

void LiveCluster::start_all(const std::vector<std::string>& shards,
                            const std::vector<std::string>& gateways) {
  for (const std::string& name : shards) start("shard", name);
  for (const std::string& name : gateways) start("gateway", name);
  for (const auto& [name, node] : nodes_) node->when_ready();
  await_sql("SELECT count(owner) = count(*) FROM sectors");
}

void LiveCluster::start_database() {
  url_ = postgres_.emplace(data_.path(), disk_).url();
}

void LiveCluster::stop_database() {
  connection_.reset();
  postgres_.reset();
}

void LiveCluster::stop_database_immediately() {
  kill(std::stoi(read_file(data_.path() / "postgres/cluster/postmaster.pid")), SIGQUIT);
  await("PostgreSQL to stop", [&] { return !postgres_ || !postgres_->running(); });
  stop_database();
}

sql::Table LiveCluster::query(std::string_view statement, const sql::Values& parameters) {
  sql::Connection& connection = connection_ ? *connection_ : connection_.emplace(url_);
  return connection.run(statement, parameters);
}

std::string LiveCluster::value(std::string_view statement, const sql::Values& parameters) {
  const sql::Table rows = query(statement, parameters);
  return rows.empty() ? "" : rows[0].at(0).text();
}

std::string LiveCluster::owner_of(const std::string& sector) {
  return value(
      "SELECT shards.name FROM sectors JOIN shards ON shards.id = owner WHERE sectors.name = $1",
      {sector});
}

void LiveCluster::await_sql(const std::string& statement, const sql::Values& parameters) {
  await(statement, [&] { return value(statement, parameters) == "t"; });
}

std::string LiveCluster::logs() const {
  std::string all = past_logs_;
  for (const auto& [name, node] : nodes_) all += log_of(name, *node);
  return all + "==== PostgreSQL ====\n" + read_file(database_log());
}

}  // namespace yonder::test
