// A real edge, gateway and PostgreSQL on free ports, with the test playing the shard.
#pragma once

#include <grpcpp/impl/service_type.h>
#include <gtest/gtest.h>

#include <atomic>
#include <mutex>

#include "persistence/database.h"
#include "server/admin/administration.h"
#include "server/admin/live/answerer.h"
#include "server/edge/edge.h"
#include "server/reload/reloader.h"
#include "server/runtime/asio_runtime.h"
#include "tests/server/stage.h"
#include "tests/support/database.h"
#include "tests/support/process.h"

namespace yonder::test {

class ShardInbox : public ShardLink {
 public:
  void submit(SectorRef, std::vector<Command> batch) override {
    const std::scoped_lock lock(mutex_);
    commands_.insert(commands_.end(), batch.begin(), batch.end());
  }
  void follow(RecordId) override { ++followed; }
  void unfollow(RecordId) override { --followed; }
  void forget(SectorRef) override {}
  void adopted(std::shared_ptr<const World>) override {}

  template <class Action>
  bool got() {
    const std::scoped_lock lock(mutex_);
    return std::ranges::any_of(
        commands_, [](const Command& it) { return holds_alternative<Action>(it.action); });
  }
  template <class Action>
  bool eventually_gets() {
    return eventually([&] { return got<Action>(); });
  }

  std::atomic<int> followed = 0;

 private:
  std::mutex mutex_;
  std::vector<Command> commands_;
};

struct LiveEdge : testing::Test {
  static EdgeAddresses free_ports() {
    return {{"127.0.0.1", 0}, {"127.0.0.1", 0}, {"127.0.0.1", 0}};
  }

  explicit LiveEdge(const security::Settings& settings = {}) : guard(settings) {
    gateway.accept_streams(true);
  }
  ~LiveEdge() override {
    stop_serving();
    runtime.stop();
  }

  void stop_serving() {
    gateway.end_streams();
    edge.close();
  }

  Edge another_edge(const EdgeAddresses& addresses) {
    return {addresses,
            {},
            {.world = current,
             .gateway = &gateway,
             .database = database,
             .runtime = runtime,
             .admin_services = administration.make_services(reloader)},
            guard};
  }
  std::string game() const { return to_string(edge.addresses().game); }
  std::string admin() const { return to_string(edge.addresses().admin); }

  std::shared_ptr<const World> world = stage_world();
  CurrentWorld current{{world}};
  TestDatabase postgres;
  Database database = open_database(postgres.url());
  Store& store = *database.store;
  Membership shard = database.registry->join(
      {.name = "stagehand"}, {"stage",
                              1,
                              world->calendar,
                              {"town", "wilds"},
                              {{"street", "town"}, {"cellar", "town"}, {"moor", "wilds"}},
                              "one"});
  AsioRuntime runtime{1, 2};
  ShardInbox shards;
  Gateway gateway{world, runtime, store, *database.roster, shards};
  security::Guard guard;
  yonder::admin::Answerer answerer{yonder::admin::Questions{}};
  Reloader reloader{current, *database.noticeboard, runtime, {}};
  yonder::admin::Administration administration{current, database, answerer, guard, {}};
  Edge edge = another_edge(free_ports());
};

}  // namespace yonder::test
