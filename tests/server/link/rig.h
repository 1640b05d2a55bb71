// Both ends of links on one thread, over wires that a test can stall and cut.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "persistence/registry.h"
#include "server/gateway/mirror.h"
#include "server/link/audience.h"
#include "server/link/router.h"
#include "sim/state/world.h"
#include "tests/support/manual_runtime.h"

namespace yonder::test {

// One end of a pipe.
struct Wire : Pipe, std::enable_shared_from_this<Wire> {
  std::shared_ptr<Lane> lane;
  std::weak_ptr<Wire> other;
  std::shared_ptr<Receiver> receiver;  // null once it is closed
  bool stalled = false;                // what this end sends is held back
  std::deque<Task> held;
  std::size_t bytes_sent = 0;

  void send(std::string message) override {
    if (!receiver) return;
    bytes_sent += message.size();
    carry([to = other.lock(), message = std::move(message)] {
      if (to && to->receiver) to->receiver->received(message);
    });
  }
  void close() override {
    lane->post([self = shared_from_this()] { self->end(); });
    carry([to = other.lock()] {
      if (to) to->end();
    });
  }
  void end() {
    if (receiver) std::exchange(receiver, nullptr)->closed("the wire is closed");
  }
  void carry(Task task) { stalled ? held.push_back(std::move(task)) : lane->post(std::move(task)); }
  void resume() {
    stalled = false;
    for (Task& task : std::exchange(held, {})) lane->post(std::move(task));
  }
};

struct Wires {
  struct Pair {
    std::string to;
    std::shared_ptr<Wire> dialler = std::make_shared<Wire>();
    std::shared_ptr<Wire> listener = std::make_shared<Wire>();

    void cut() const {
      dialler->end();
      listener->end();
    }
  };

  struct Socket : Network {
    Socket(Wires& all, std::string own) : wires(all), own_address(std::move(own)) {}
    void listen(Accept accept) override { wires.listeners[own_address] = std::move(accept); }
    std::shared_ptr<Pipe> dial(const std::string& address,
                               std::shared_ptr<Receiver> receiver) override {
      const Pair pair = wires.pairs.emplace_back(Pair{address});
      pair.dialler->lane = pair.listener->lane = wires.lane;
      pair.dialler->other = pair.listener;
      pair.listener->other = pair.dialler;
      pair.dialler->receiver = std::move(receiver);
      wires.lane->post([&all = wires, pair] {
        if (all.listeners.contains(pair.to))
          pair.listener->receiver = all.listeners[pair.to](pair.listener, "a gateway");
        else
          pair.cut();
      });
      return pair.dialler;
    }
    Wires& wires;
    std::string own_address;
  };

  explicit Wires(Runtime& runtime) : lane(runtime.make_lane(LaneKind::compute)) {}
  ~Wires() {
    for (const Pair& pair : pairs)
      for (const auto& wire : {pair.dialler, pair.listener}) {
        wire->receiver = nullptr;
        wire->held.clear();
      }
  }

  std::shared_ptr<Lane> lane;
  std::map<std::string, Network::Accept> listeners;
  std::vector<Pair> pairs;  // all that were ever dialled
};

// A router asks a registry only for its shards.
struct Listing : Registry {
  std::vector<std::string> addresses;
  bool away = false;

  std::vector<ShardEntry> shards() override {
    if (away) throw StoreUnavailable("the database is away");
    std::vector<ShardEntry> entries;
    entries.reserve(addresses.size());
    for (const std::string& address : addresses)
      entries.push_back({.identity = {.link_address = address}});
    return entries;
  }

  [[noreturn]] static void unasked() { throw std::logic_error("a router never asks this"); }
  Membership join(const ShardIdentity&, const WorldIdentity&) override { unasked(); }
  Generation adopt(ShardId, const WorldIdentity&) override { unasked(); }
  GameTime beat(ShardId, GameTime, const ShardReport&) override { unasked(); }
  void leave(ShardId) override { unasked(); }
  ClusterSurvey survey() override { unasked(); }
  std::optional<Lease> take(ShardId, const std::string&, std::optional<Pulse>) override {
    unasked();
  }
  void hand_over(const Lease&, ShardId) override { unasked(); }
  void blame(const Lease&, const std::string&) override { unasked(); }
  void announce_mail() override { unasked(); }
  void listen(ShardId, std::function<void(Hint)>) override { unasked(); }
  bool order_move(const std::string&, const std::optional<MoveOrder>&) override { unasked(); }
  bool pin(const std::string&, const std::string&) override { unasked(); }
  bool drain(const std::string&, std::optional<FightWait>) override { unasked(); }
  bool lift_quarantine(const std::string&) override { unasked(); }
};

struct Cluster {
  ManualRuntime runtime;
  Wires wires{runtime};
  Listing registry;
};

struct ShardEnd : Inlet {
  struct Batch {
    SectorRef sector;
    std::int64_t epoch = 0;
    std::vector<Command> commands;
  };

  ShardEnd(Cluster& cluster, std::shared_ptr<const World> world, const std::string& address)
      : socket(cluster.wires, address), audience(std::move(world), cluster.runtime) {
    audience.start(*this, &socket);
    cluster.registry.addresses.push_back(address);
  }

  std::unique_ptr<Outlet> run(SectorRef sector, std::int64_t epoch) {
    auto outlet = audience.open(sector, epoch);
    outlet->report(SectorCondition::running);
    return outlet;
  }
  void submit(SectorRef sector, std::int64_t epoch, std::vector<Command> commands) override {
    batches.push_back({sector, epoch, std::move(commands)});
  }

  Wires::Socket socket;
  Audience audience;
  std::vector<Batch> batches;
};

// Keeps all that a gateway would be told.
struct GatewayEnd : GatewayLink {
  GatewayEnd(Cluster& cluster, const std::shared_ptr<const World>& world, ShardEnd* own = nullptr)
      : socket(cluster.wires, ""), router(world, cluster.runtime, cluster.registry, socket) {
    if (own) router.attach(own->audience, own->socket.own_address);
    router.start(*this);
    cluster.runtime.advance();
  }

  void publish(std::shared_ptr<const Frame> frame) override {
    mirrors[frame->sector].apply(*frame);
    frames.push_back(*frame);
    if (hoards) hoard.push_back(std::move(frame));
  }
  void confirm(Confirmations confirmations) override {
    for (const PlayerReceipt& issued : confirmations.receipts)
      receipts[issued.player].push_back(issued.receipt.number);
    confirmed.push_back(std::move(confirmations));
  }
  void report(SectorRef sector, SectorCondition condition) override {
    reports[sector].push_back(condition);
    if (condition != SectorCondition::moving && condition != SectorCondition::lost) return;
    mirrors.erase(sector);
    if (forgets) router.forget(sector);
  }
  void call_roll(RollCall roll) override {
    std::set<RecordId>& named = rolls[roll.sector];
    if (roll.complete) named.clear();
    for (const RecordId player : roll.logged_out) named.erase(player);
    for (const RecordId player : roll.in_transit) named.erase(player);
    for (const RollCall::Entry& entry : roll.present) named.insert(entry.player);
  }
  void cannot_serve(Stranger stranger) override {
    strangers[stranger.player] = std::move(stranger.why);
  }
  void adopt(std::shared_ptr<const World> world) override {
    mirrors.clear();
    router.adopted(std::move(world));
  }

  Wires::Socket socket;
  Router router;
  bool forgets = true;
  bool hoards = false;
  std::vector<std::shared_ptr<const Frame>> hoard;
  std::map<SectorRef, Mirror> mirrors;
  std::vector<Frame> frames;
  std::vector<Confirmations> confirmed;
  std::map<RecordId, std::vector<std::int64_t>> receipts;
  std::map<SectorRef, std::vector<SectorCondition>> reports;
  std::map<SectorRef, std::set<RecordId>> rolls;
  std::map<RecordId, std::string> strangers;
};

}  // namespace yonder::test
