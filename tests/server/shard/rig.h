// Real shards on one thread and a clock that the test turns, with one player.
#pragma once

#include <gtest/gtest.h>

#include <list>

#include "persistence/database.h"
#include "server/shard/shard.h"
#include "tests/server/shard/line.h"
#include "tests/stage/sketch.h"
#include "tests/support/manual_runtime.h"

namespace yonder::test {

inline const RecordId ada = player_id("Ada");

// A shard, and what a gateway would have heard from it.
struct Node : Outlets {
  struct Heard {
    std::int64_t epoch = 0;
    std::optional<SectorCondition> condition;
    int frames = 0;
    std::int32_t tempo_percent = 100;
    // These two are the test's to set. Other lanes go on while a tick hangs.
    Instant::duration tick_cost{};
    Instant::duration hang{};
  };

  struct Ear : Outlet {
    Ear(Node& of, Heard& about) : node(of), heard(about) {}

    void publish(Frame frame, const Sector&) override {
      node.runtime.spend(heard.tick_cost);
      if (const auto hang = std::exchange(heard.hang, {}); hang.count() > 0)
        node.runtime.advance(hang);
      if (frame.empty()) return;
      ++heard.frames;
      heard.tempo_percent = frame.tempo_percent;
      for (const HeardLine& line : frame.lines) node.lines.push_back(line.text);
      for (const CellChanges& cell : frame.cells) node.entrants += cell.entered.size();
      for (const RefusedCommand& refused : frame.refusals) node.refusals.push_back(refused.refusal);
      for (const PlayerStatus& latest : frame.players) {
        if (latest.player != ada) continue;
        node.status = latest;
        node.sector = frame.sector;
      }
    }
    void confirm(Confirmations confirmations) override {
      for (const PlayerRecord& player : confirmations.characters)
        if (player.id == ada) node.login = player.login;
      for (const PlayerReceipt& issued : confirmations.receipts)
        node.receipts.push_back(issued.receipt);
    }
    void report(SectorCondition condition) override { heard.condition = condition; }

    Node& node;
    Heard& heard;
  };

  Node(const Sketch& sketch, const std::string& name, ManualRuntime& clock,
       const Database& database, Bell& bell, const Patience& patience, Recorder* recorder)
      : runtime(clock),
        world(sketch.load()),
        store(database.store, database.registry, bell),
        shard(world, identity_of(*world, 1, fingerprint_of(sketch)), {name}, clock, store, store) {
    shard.start(*this, {recorder}, patience);
  }

  static std::string fingerprint_of(const Sketch& sketch) {
    std::uint64_t hash = 0;
    for (const auto& [name, text] : sketch.files) hash = hash_of(hash, name, text);
    return std::to_string(hash);
  }

  // `outcome` is set once it is over, to the refusal or to nothing.
  void adopt(const Sketch& sketch, std::optional<std::string>& outcome) {
    const std::shared_ptr<const World> next = sketch.load();
    const auto between = [this, next](const Task& go_on) {
      require(sectors_run() == 0, "no sector runs between two worlds");
      world = next;
      go_on();
    };
    shard.adopt({next, identity_of(*next, 1, fingerprint_of(sketch)), between,
                 [&outcome](const std::string& refusal) { outcome = refusal; }});
  }

  std::unique_ptr<Outlet> open(SectorRef ref, std::int64_t epoch) override {
    Heard& heard = of[world->atlas.sectors[ref].name];
    heard.epoch = epoch;
    return std::make_unique<Ear>(*this, heard);
  }

  bool runs(const std::string& name) const {
    return of.contains(name) && of.at(name).condition == SectorCondition::running;
  }
  std::ptrdiff_t sectors_run() const {
    return std::ranges::count_if(of, [this](const auto& entry) { return runs(entry.first); });
  }
  bool runs_everything() const {
    return shard.ready() && sectors_run() == world->atlas.sectors.size();
  }

  ManualRuntime& runtime;
  std::shared_ptr<const World> world;
  std::map<std::string, Heard> of;
  Line store;
  Shard shard;

  PlayerStatus status;
  SectorRef sector;
  std::int64_t login = 0;
  std::vector<Receipt> receipts;
  std::vector<std::string> lines;
  std::vector<Refusal> refusals;
  std::size_t entrants = 0;
};

class ShardTest : public testing::Test {
 protected:
  // A process's own connections.
  virtual Database connect() = 0;

  Node& start(const Sketch& sketch, const std::string& name = "a") {
    return nodes.emplace_back(sketch, name, runtime, connect(), bell, bounds, recorder);
  }

  Node& serve(const Sketch& sketch) {
    Node& node = start(sketch);
    until([&] { return node.runs_everything(); });
    return node;
  }

  void stop(Node& node) {
    node.shard.stop();
    until([&] { return node.shard.stopped(); });
  }

  void until(const std::function<bool()>& condition,
             std::chrono::milliseconds patience = std::chrono::seconds(10)) {
    require(runtime.advance_until(condition, patience), "what the test waits for happens");
  }

  void log_in(Node& node, const PlayerRecord& player) {
    const World& world = *node.world;
    const Mail arrival{.to_sector = home_of(world, player),
                       .message = Arrival<PlayerRecord>{player}};
    connect().roster->enrol(player.account, 9, encode(world, player), encode(world, arrival));
    node.store.send(encode(world, Mail{.to_record = player.id, .message = Login{}}));
  }

  void join(Node& node) {
    log_in(node, new_player(*node.world, "Ada"));
    until([&, before = node.login] { return node.login > before; });
  }

  static void send(Node& node, const command::Action& action) {
    const std::int64_t epoch = node.of.at(node.world->atlas.sectors[node.sector].name).epoch;
    node.shard.submit(node.sector, epoch, {{ada, node.login, 1, action}});
  }

  // With the keep-alives that a gateway would send.
  void play(Node& node, std::chrono::seconds time) {
    for (; time.count() > 0; --time) {
      send(node, command::KeepAlive{});
      runtime.advance(std::chrono::seconds(1));
    }
  }

  ManualRuntime runtime;
  Bell bell;
  // These two are for the shards that start from now on.
  Patience bounds;
  Recorder* recorder = nullptr;
  std::list<Node> nodes;
};

}  // namespace yonder::test
