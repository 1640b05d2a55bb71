// Several shards, on the database in memory, whose clock the test turns too.
#pragma once

#include <fmt/core.h>

#include "sim/state/sector_state.h"
#include "tests/memory/memory_database.h"
#include "tests/server/shard/rig.h"

namespace yonder::test {

// A post, which no shot fells, stands in range of the start.
inline Sketch with_post() {
  return Sketch()
      .append("kinds.yaml", "post: {health: 1000000}")
      .add(spawn("post", {15, 12}, 1, "1h"));
}

inline Sketch with_more_sectors(int count) {
  Sketch sketch;
  for (int number = 0; number < count; ++number)
    sketch.files[fmt::format("maps/more{}.tmx", number)] = tiled_map(open_ground(4, 4));
  return sketch;
}

class Stewards : public ShardTest {
 protected:
  Database connect() override { return {.store = memory, .registry = memory, .roster = memory}; }

  const Ownership& row(const std::string& sector) const {
    return memory->tables().sectors.at(sector).ownership;
  }
  std::int64_t epochs() const {
    std::int64_t sum = 0;
    for (const auto& [name, sector] : memory->tables().sectors) sum += sector.ownership.epoch;
    return sum;
  }
  SectorLoad load_of(const std::string& sector) const {
    const ClusterSurvey survey = memory->survey();
    return Placement(survey).load_of(row(sector));
  }

  void fight(Node& node, std::chrono::seconds time) {
    const auto post =
        memory->tables().records.lower_bound(RecordId::from_hash(RecordType::monster, 0));
    for (; time.count() > 0; --time) {
      send(node, command::UseSkill{node.world->skills.find("shoot"), post->first});
      runtime.advance(std::chrono::seconds(1));
    }
  }

  std::string reload(Node& node, const Sketch& sketch) {
    std::optional<std::string> outcome;
    node.adopt(sketch, outcome);
    until([&] { return outcome.has_value(); });
    return outcome.value_or("");
  }

  void visit(const Node& node, const std::function<void(Visit&)>& look) {
    bool has_looked = false;
    node.shard.visit("near", [&](Visit* it) {
      if (it) look(*it);
      has_looked = it != nullptr;
    });
    until([&] { return has_looked; });
  }
  Tick tick_of(const Node& node) {
    Tick tick = 0;
    visit(node, [&](Visit& it) { tick = it.sector().state().now.tick; });
    return tick;
  }
  void hold(const Node& node, std::chrono::seconds time, std::int32_t steps = 0) {
    visit(node, [&](Visit& it) { it.debugging().set_hold(Hold{"test", it.now() + time, steps}); });
  }

  // The first runs everything, and Ada is fighting there.
  std::pair<Node&, Node&> two_and_a_fight() {
    Node& first = serve(with_post());
    join(first);
    fight(first, std::chrono::seconds(1));
    require(first.status.in_combat, "she is fighting");
    return {first, start(with_post(), "b")};
  }

  static void cross(Node& node) {
    send(node, command::UsePortal{node.world->atlas.portals.find("field#2")});
  }
  // The second runs what lies beyond it.
  std::pair<Node&, Node&> two_and_ada_at_the_gate(const Sketch& sketch) {
    Node& first = serve(sketch);
    Node& second = start(sketch, "b");
    memory->pin("beyond", "b");
    join(first);
    send(first, command::MoveTo{{2.5F, 0, 20.5F}});
    play(first, std::chrono::seconds(3));
    return {first, second};
  }

  void log_bob_in_beyond(Node& node) {
    PlayerRecord bob = new_player(*node.world, "Bob");
    bob.location = {node.world->atlas.maps.find("beyond"), {10, 0, 10}};
    log_in(node, bob);
    runtime.advance(std::chrono::milliseconds(1100));
  }

  std::shared_ptr<MemoryDatabase> memory = std::make_shared<MemoryDatabase>([this] {
    return duration_cast<std::chrono::milliseconds>(runtime.now().time_since_epoch());
  });
};

}  // namespace yonder::test
