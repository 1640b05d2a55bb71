#include "tests/chaos/saboteur.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <ctime>
#include <thread>

namespace yonder::test {
namespace {

using Clock = std::chrono::steady_clock;
using Names = std::vector<std::string>;

constexpr std::array fault_names{
    "SIGKILL to a shard",          "SIGSTOP to a shard, past its lease",
    "SIGSTOP to a shard, briefly", "SIGTERM to a shard",
    "SIGKILL to a gateway",        "SIGSTOP to a gateway",
    "SIGTERM to a gateway",        "A move",
    "A restart of PostgreSQL",     "An immediate stop of PostgreSQL"};

Names shard_names() {
  return {"a", "b", "c"};
}

Names gateway_names() {
  return {"g", "h"};
}

Names all_names() {
  return {"a", "b", "c", "g", "h"};
}

}  // namespace

std::string_view name_of(Fault fault) {
  return fault_names.at(static_cast<std::size_t>(fault));
}

Saboteur::Saboteur(LiveCluster& cluster, std::uint64_t seed) : cluster_(cluster), random_{seed} {
  for (const std::string& name : all_names()) start(name);
  for (const sql::Values& row : cluster_.query("SELECT name FROM sectors ORDER BY name"))
    sectors_.push_back(row[0].text());
  await("the cluster to start", [&] { return is_whole({}); });
}

Names Saboteur::gateways() {
  Names addresses = gateway_names();
  for (std::string& name : addresses) name = cluster_[name].game;
  return addresses;
}

void Saboteur::inflict(int faults) {
  for (int round = 1; faults > 0; ++round) {
    const int at_once = std::min(faults, round % 4 == 0 ? 2 : 1);
    rest(200, 1000);
    play_round(at_once);
    faults -= at_once;
  }
}

Fault Saboteur::draw() {
  if (deck_.empty())
    for (std::size_t at = 0; at < fault_names.size(); ++at) deck_.push_back(static_cast<Fault>(at));
  std::swap(deck_[random_.below(deck_.size())], deck_.back());
  const Fault fault = deck_.back();
  deck_.pop_back();
  return fault;
}

void Saboteur::play_round(std::size_t faults) {
  const Loadings before = loadings();
  harmed_.clear();
  owners_.resize(sectors_.size());
  std::ranges::transform(sectors_, owners_.begin(),
                         [&](const std::string& sector) { return cluster_.owner_of(sector); });

  const Clock::time_point began = Clock::now();
  std::vector<Wound> wounds;
  Fault fault{};
  while (wounds.size() < faults) {
    // Long enough for the second to fall on the takeover after the first.
    if (!wounds.empty()) rest(0, 3500);
    fault = draw();
    ++figures_[fault].count;
    wounds.push_back(strike(fault, faults == 1));
    fmt::print(stderr, "{:%T} {}{}; harmed: {}\n", fmt::localtime(std::time(nullptr)),
               wounds.size() > 1 ? "and " : "", name_of(fault), fmt::join(harmed_, ", "));
  }
  // No process starts without the database.
  if (wounds.back().of_database) std::swap(wounds.front(), wounds.back());
  for (const Wound& wound : wounds) wound.mend();
  await("the cluster to recover", [&] { return is_whole(before); });
  if (faults == 1)
    figures_[fault].recoveries.push_back(
        duration_cast<std::chrono::milliseconds>(Clock::now() - began));
}

Saboteur::Wound Saboteur::strike(Fault fault, bool alone) {
  switch (fault) {
    case Fault::kill_shard: return end_process(any_owner(), SIGKILL, alone);
    case Fault::stop_shard: return end_process(any_owner(), SIGTERM, alone);
    case Fault::kill_gateway: return end_process(victim_among(gateway_names()), SIGKILL, alone);
    case Fault::stop_gateway: return end_process(victim_among(gateway_names()), SIGTERM, alone);
    case Fault::pause_shard: return freeze(any_owner(), [this] { rest(200, 3200); });
    // At the longest, bots give it up for the other.
    case Fault::freeze_gateway:
      return freeze(victim_among(gateway_names()), [this] { rest(200, 6000); });
    case Fault::freeze_shard: {
      const std::string name = any_owner();
      return freeze(name, [this, name] {
        cluster_.await_sql(R"(SELECT count(*) = 0 FROM sectors JOIN shards ON shards.id = owner
                              WHERE shards.name = $1)",
                           {name});
      });
    }
    case Fault::restart_database: return stop_database(/*immediately=*/false);
    case Fault::crash_database: return stop_database(/*immediately=*/true);
    case Fault::move_sector: move_sector(alone); break;
  }
  return {};
}

Saboteur::Wound Saboteur::end_process(const std::string& name, int signal, bool alone) {
  cluster_[name].process.signal(signal);
  return {[this, name, signal, alone] {
    Process& process = cluster_[name].process;
    await(name + " to end", [&] { return !process.running(); });
    // Another fault may keep it from its last commit, which it reports with 1.
    const int status = process.wait();
    insist(signal == SIGKILL ? status == 128 + SIGKILL : status == 0 || (status == 1 && !alone),
           fmt::format("{} ended with the status {}", name, status));
    start(name);
  }};
}

Saboteur::Wound Saboteur::freeze(const std::string& name, const std::function<void()>& hold) {
  cluster_[name].process.signal(SIGSTOP);
  return {[this, name, hold] {
    hold();
    cluster_[name].process.signal(SIGCONT);
  }};
}

Saboteur::Wound Saboteur::stop_database(bool immediately) {
  // The second of two finds it recovering from the first.
  if (!harmed_.insert("PostgreSQL").second) cluster_.start_database();
  if (immediately)
    cluster_.stop_database_immediately();
  else
    cluster_.stop_database();
  return {[this] {
            if (harmed_.erase("PostgreSQL") == 0) return;
            rest(0, 1000);
            cluster_.start_database();
          },
          true};
}

// Beside another fault, it is ordered and left to its fate.
void Saboteur::move_sector(bool alone) {
  const std::size_t at = random_.below(owners_.size());
  Names others = shard_names();
  std::erase(others, owners_[at]);
  const Served& asked = cluster_[harmed_.contains("g") ? "h" : "g"];
  const Finished move = asked.try_ctl({"--timeout", alone ? "60" : "1", "move", sectors_[at],
                                       others[random_.below(others.size())], "--wait", "0"});
  insist(move.status == 0 || (move.status == 1 && !alone), "a move failed: " + move.err);
}

void Saboteur::start(const std::string& name) {
  if (std::ranges::count(shard_names(), name) > 0)
    cluster_.start("shard", name, {"--drain-wait", "1"});
  else
    cluster_.start("gateway", name);
}

std::string Saboteur::victim_among(Names names) {
  std::erase_if(names, [&](const std::string& name) { return harmed_.contains(name); });
  return *harmed_.insert(names[random_.below(names.size())]).first;
}

// The death of a shard that holds nothing would prove little.
std::string Saboteur::any_owner() {
  const bool any_left = std::ranges::any_of(
      owners_, [&](const std::string& name) { return !harmed_.contains(name); });
  return victim_among(any_left ? owners_ : shard_names());
}

void Saboteur::rest(std::int64_t least_ms, std::int64_t most_ms) {
  std::this_thread::sleep_for(std::chrono::milliseconds(random_.between(least_ms, most_ms)));
}

// Of the sectors whose owner is the latest process of its name: the epoch, and the last load.
Saboteur::Loadings Saboteur::loadings() {
  Loadings found;
  for (const sql::Values& row : cluster_.query(R"(
         SELECT name, epoch, loaded_at FROM sectors
         WHERE owner IN (SELECT max(id) FROM shards GROUP BY name) AND loaded_at IS NOT NULL)"))
    found[row[0].text()] = {row[1].number(), row[2].text()};
  return found;
}

bool Saboteur::is_whole(const Loadings& before) {
  for (const std::string& name : all_names()) {
    insist(cluster_[name].process.running(), name + " ended by itself");
    if (!cluster_[name].is_ready()) return false;
  }
  const Loadings now = loadings();
  return now.size() == sectors_.size() && std::ranges::all_of(before, [&](const auto& entry) {
           const auto& [epoch, loaded_at] = now.at(entry.first);
           return epoch == entry.second.first || loaded_at != entry.second.second;
         });
}

}  // namespace yonder::test
