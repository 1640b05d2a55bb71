// Runs many bots from one thread, each a real client on its own connection.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace yonder::bots {

struct SwarmPlan {
  std::string address;
  std::int64_t count = 1;
  std::chrono::seconds length{60};  // from when all have joined, or failed to
  std::uint64_t seed = 1;           // also part of the characters' names
};

struct Tally {
  std::int64_t connected = 0;
  std::int64_t dropped = 0;  // of those who connected
  std::int64_t kills = 0;
  std::int64_t deaths = 0;
  std::int64_t handoffs = 0;
  std::int64_t updates = 0;
  std::map<std::string, std::int64_t> refusals;      // by reason
  std::map<std::string, std::int64_t> failures;      // why streams ended, or never began
  std::vector<std::chrono::microseconds> latencies;  // of every command, shortest first
};

Tally run_swarm(const SwarmPlan& plan);

// The time within which that share of commands was answered. Zero when there were none.
double latency_ms(const Tally& tally, double share);

}  // namespace yonder::bots
