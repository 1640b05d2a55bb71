// Runs many bots from one thread, each a real client.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tools/bots/tally.h"
#include "tools/client/channel.h"

namespace yonder::bots {

struct SwarmPlan {
  std::vector<std::string> gateways;  // at least one; the bots are spread over them
  std::int64_t count = 1;
  std::chrono::seconds length{60};  // from when all have joined, or failed to
  std::uint64_t seed = 1;           // also part of the names of the characters and their accounts
  bool cross_gates = false;         // and do nothing else
  std::int64_t connections = 0;  // to each gateway, which the bots share; zero is one for each bot
  bool every_turn = false;  // a bot with nothing new to do gives its order to move or stand again
  client::Tls tls;
  std::function<std::string(const std::string& account)> token_for =
      [](const std::string& account) { return account; };
  // Each receipt once, and each bot's in order.
  std::function<void(const v1::Welcome&, const v1::Receipt&)> on_receipt =
      [](const v1::Welcome&, const v1::Receipt&) {};
  // After the joining, and before the leaving.
  std::function<void()> on_start = [] {};
  std::function<void()> on_finish = [] {};
  const std::atomic<bool>* stop = nullptr;  // once it is set, the bots leave in good order

  bool stopped() const { return stop != nullptr && *stop; }
};

Tally run_swarm(const SwarmPlan& plan);

}  // namespace yonder::bots
