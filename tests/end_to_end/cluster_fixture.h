// A cluster on the ring, and what its tests have operators and players do.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include "tests/live/live_cluster.h"
#include "tests/live/ring.h"

namespace yonder::test {

inline std::uint32_t id_named(const auto& definitions, const std::string& name) {
  const auto found =
      std::ranges::find_if(definitions, [&](const auto& it) { return it.name() == name; });
  insist(found != definitions.end(), "the welcome does not define " + name);
  return found->id();
}

inline std::uint32_t item_id(const client::Picture& picture, const std::string& item) {
  return id_named(picture.welcome.definitions().items(), item);
}

// A client that has come into its sector, and has its kit.
struct Player : client::GameClient {
  Player(const Served& gateway, const std::string& name, const std::string& token = {},
         const client::Tls& tls = {})
      : GameClient(gateway.game, name, token, {}, tls) {
    wait_for(*this, "its kit",
             [](const client::Picture& now) { return now.in_sector() && money_held(now) > 0; });
  }

  // Proves that its sector runs and commits.
  void drop_a_coin() {
    wait_to_act(*this);
    const std::int64_t before = money_held(picture());
    must(*this, client::drop(item_id(picture(), "coin"), 1));
    wait_for(*this, "a commit",
             [&](const client::Picture& now) { return money_held(now) == before - 1; });
  }

  // Returns the dummy's id. The fight lasts until an operator kills it.
  std::string pick_a_fight() {
    return std::to_string(
        attack(*this, "dummy", [](const client::Picture& now) { return now.own.in_combat(); }));
  }
};

struct ClusterFixture : testing::Test {
  explicit ClusterFixture(const RingPlan& plan = {}) : ring(plan) {}

  void TearDown() override {
    if (HasFailure()) std::fputs(cluster.logs().c_str(), stderr);
  }

  // The shards a and b, which have r0 and r1 pinned to them, and the gateway g.
  void start_two_shards(const std::vector<std::string>& gateways = {"g"}) {
    cluster.start_all({"a", "b"}, gateways);
    ctl({"pin", "r0", "a"});
    ctl({"pin", "r1", "b"});
  }

  nlohmann::json ctl(std::vector<std::string> arguments) {
    return cluster["g"].ctl(std::move(arguments));
  }
  Finished try_ctl(std::vector<std::string> arguments) {
    return cluster["g"].try_ctl(std::move(arguments));
  }
  // What it says as it fails.
  std::string refusal_of(std::vector<std::string> arguments) {
    const Finished finished = try_ctl(std::move(arguments));
    EXPECT_EQ(finished.status, 1) << finished.out;
    return finished.err;
  }
  // The last row of that name from `ctl shards` or `ctl sectors`, or null.
  nlohmann::json row_of(const std::string& list, const std::string& name) {
    const nlohmann::json answer = ctl({list});
    nlohmann::json found;
    for (const nlohmann::json& row : answer.at(list))
      if (row.at("name") == name) found = row;
    return found;
  }

  void await_owner(const std::string& sector, const std::string& shard) {
    await(sector + " to be on " + shard, [&] { return cluster.owner_of(sector) == shard; });
  }
  // Lets that shard look at the registry a few times.
  void await_beats(const std::string& shard) {
    const std::string beats = "SELECT sum(beats) FROM shards WHERE name = $1";
    const int enough = std::stoi(cluster.value(beats, {shard})) + 4;
    await("heartbeats", [&] { return std::stoi(cluster.value(beats, {shard})) >= enough; });
  }
  void expect_a_clean_audit() { EXPECT_EQ(ctl({"audit"})["violations"], nlohmann::json::array()); }

  Ring ring;
  LiveCluster cluster{ring.path()};
};

}  // namespace yonder::test
