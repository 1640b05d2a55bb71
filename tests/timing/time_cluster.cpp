// Measures a cluster of real processes against its targets, with default settings and a PostgreSQL
// that syncs. It is no test, since its figures depend on the machine; docs/chaos.md has the method.
#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <sstream>
#include <thread>

#include "sim/core/random.h"
#include "tests/live/background_bots.h"
#include "tests/live/live_cluster.h"
#include "tests/live/ring.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using client::Durations;

constexpr int bot_count = 20;
constexpr std::int64_t crossings = 600;
constexpr int moves = 40;
constexpr int kills = 10;
constexpr int idle_sectors = 1000;
constexpr auto time_to_count = 30s;
constexpr double few_statements = 10;
constexpr auto synced = PrivateCluster::Disk::synced;

std::filesystem::path vale() {
  return source_dir() / "worlds/vale";
}

// Says whether that share of them met the target.
bool report(std::string_view what, Durations times, double share,
            std::chrono::milliseconds target) {
  std::ranges::sort(times);
  const bool met = bots::percentile_ms(times, share) <= static_cast<double>(target.count());
  fmt::print(
      "{}, {} times: median {:.0f} ms, p99 {:.0f} ms, longest {:.0f} ms; target {} ms {}: {}\n",
      what, times.size(), bots::percentile_ms(times, 0.5), bots::percentile_ms(times, 0.99),
      bots::percentile_ms(times, 1), target.count(), share < 1 ? "at p99" : "at the longest",
      met ? "met" : "MISSED");
  return met;
}

// Each sector has a shard of its own, so that every gate is between two.
bool time_gates() {
  LiveCluster cluster(vale(), synced);
  cluster.start_all({"first"}, {"gateway"});
  for (const sql::Values& row : cluster.query("SELECT name FROM sectors")) {
    const std::string& sector = row[0].text();
    cluster.start("shard", sector).when_ready().ctl({"pin", sector, sector});
  }
  std::atomic<std::int64_t> crossed = 0;
  BackgroundBots swarm({.gateways = {cluster["gateway"].game},
                        .count = bot_count,
                        .cross_gates = true,
                        .on_receipt = [&](const v1::Welcome&, const v1::Receipt& receipt) {
                          if (receipt.has_crossed()) ++crossed;
                        }});
  insist(eventually([&] { return crossed >= crossings; }, 300s), "too few bots crossed");
  return report("a gate between shards", swarm.leave().timings.gates, 0.99, 250ms);
}

// Times `deed`, which is given the name of the town's shard, until the town has another owner and
// that has accepted a command from a player there. Bots play meanwhile.
Durations time_changes_of_owner(int count,
                                const std::function<void(LiveCluster&, const std::string&)>& deed) {
  LiveCluster cluster(vale(), synced);
  cluster.start_all({"a", "b"}, {"gateway"});
  BackgroundBots swarm({.gateways = {cluster["gateway"].game}, .count = bot_count});
  client::GameClient player(cluster["gateway"].game, "Watcher");
  wait_in_sector(player);
  Random random{1};
  Durations times;
  while (std::ssize(times) < count) {
    // At any point between two heartbeats.
    std::this_thread::sleep_for(
        std::chrono::milliseconds(random.between(std::int64_t{1000}, 2000)));
    const std::string owner = cluster.owner_of("town");
    const Clock::time_point began = Clock::now();
    // Apart, since `ctl` may return after the player can act.
    std::future<void> doing = std::async(std::launch::async, deed, std::ref(cluster), owner);
    await("another owner", [&] { return cluster.owner_of("town") == (owner == "a" ? "b" : "a"); });
    wait_to_act(player);
    times.push_back(duration_cast<std::chrono::microseconds>(Clock::now() - began));
    doing.get();
    if (!cluster[owner].process.running()) cluster.start("shard", owner).when_ready();
  }
  return times;
}

bool time_moves() {
  const auto move = [](LiveCluster& cluster, const std::string& owner) {
    cluster["gateway"].ctl({"move", "town", owner == "a" ? "b" : "a", "--wait", "0"});
  };
  return report("a planned move", time_changes_of_owner(moves, move), 1, 1s);
}

bool time_kills() {
  const auto end = [](LiveCluster& cluster, const std::string& owner) {
    cluster[owner].process.signal(SIGKILL);
  };
  return report("recovery from SIGKILL", time_changes_of_owner(kills, end), 1, 5s);
}

// By application name, from PostgreSQL's own log.
std::map<std::string, int> count_statements(LiveCluster& cluster) {
  cluster.query("ALTER SYSTEM SET log_line_prefix = '%a '");
  cluster.query("ALTER SYSTEM SET log_statement = 'all'");
  cluster.query("SELECT pg_reload_conf()");
  std::this_thread::sleep_for(2s);
  const std::size_t skipped = read_file(cluster.database_log()).size();
  std::this_thread::sleep_for(time_to_count);
  std::istringstream log(read_file(cluster.database_log()).substr(skipped));
  std::map<std::string, int> counts;
  for (std::string line; std::getline(log, line);) {
    for (const char* mark : {" LOG:  statement: ", " LOG:  execute "})
      if (const std::size_t at = line.find(mark); at != std::string::npos)
        ++counts[line.substr(0, at)];
  }
  return counts;
}

bool count_idle() {
  const Ring ring({.sectors = idle_sectors});
  LiveCluster cluster(ring.path(), synced);
  cluster.start_all({"a", "b"}, {"gateway"});
  const auto at_rest = [&] {
    return cluster.value(R"(
      SELECT count(*) = 2 AND max(held) - min(held) < 2 AND NOT EXISTS (SELECT FROM mail)
      FROM (SELECT count(loaded_at) AS held FROM sectors GROUP BY owner) AS shares)") == "t";
  };
  insist(eventually(at_rest, 300s), "the sectors never spread evenly");
  bool met = true;
  const std::map<std::string, int> counts = count_statements(cluster);
  insist(counts.size() == 3, "the log does not show the three processes");
  for (const auto& [application, count] : counts) {
    const std::string shard =
        cluster.value("SELECT name FROM shards WHERE application_name = $1", {application});
    const double rate = static_cast<double>(count) / time_to_count.count();
    met = met && rate <= few_statements;
    fmt::print("{} idle sectors, {}: {:.1f} statements a second; target {}: {}\n", idle_sectors,
               shard.empty() ? "the gateway" : "the shard " + shard, rate, few_statements,
               rate <= few_statements ? "met" : "MISSED");
  }
  return met;
}

int run(std::vector<std::string> asked) {
  const std::map<std::string, bool (*)()> measures{
      {"gate", time_gates}, {"move", time_moves}, {"kill", time_kills}, {"idle", count_idle}};
  if (asked.empty()) asked = {"gate", "move", "kill", "idle"};
  if (!std::ranges::all_of(asked, [&](const std::string& it) { return measures.contains(it); })) {
    fmt::print(stderr, "usage: time_cluster [gate] [move] [kill] [idle]\n");
    return 2;
  }
  bool met = true;
  for (const std::string& name : asked) met = measures.at(name)() && met;
  return met ? 0 : 1;
}

}  // namespace
}  // namespace yonder::test

int main(int argc, char** argv) {
  try {
    return yonder::test::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "time_cluster: %s\n", error.what());
    return 1;
  }
}
