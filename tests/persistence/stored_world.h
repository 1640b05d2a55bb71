// A small world of two sectors, "town" and "wood", on a database that one shard has joined.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <utility>

#include "persistence/database.h"
#include "sim/state/world.h"
#include "tests/persistence/backends.h"
#include "tests/support/database.h"

namespace yonder::test {

constexpr RecordId id(RecordType type, std::uint64_t number) {
  return {static_cast<std::uint64_t>(type) << RecordId::hash_bits | number};
}

inline World small_world() {
  World world;
  for (const char* name : {"town", "wood"})
    world.atlas.maps.add({.name = name, .sector = world.atlas.sectors.add({.name = name})});
  world.atlas.places.add({.name = "inn", .map = {0}});
  world.kinds.add({.name = "human"});
  world.roles.add({.name = "keeper"});
  world.roles.add({.name = "guard, \"night\""});
  world.pools.add({.name = "wanderers"});
  world.pools.add({.name = "pilgrims"});
  world.spawns.add({.name = "wood#1"});
  return world;
}

inline PlayerRecord player(std::uint64_t number, std::string name = "Ann") {
  return {.id = id(RecordType::player, number),
          .name = std::move(name),
          .name_key = std::to_string(number),
          .health = {.points = 10}};
}

inline Death death(std::uint64_t number, RecordId victim) {
  return {.id = id(RecordType::death, number), .victim = victim, .cause = "a fall"};
}

template <class Error>
auto throws(const std::string& part_of_message) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(part_of_message));
}

class SmallWorld {
 public:
  explicit SmallWorld(Database opened) : database(std::move(opened)) {}

  Ownership ownership(std::string_view sector) const {
    for (Ownership& one : registry.survey().sectors)
      if (one.sector == sector) return one;
    throw std::logic_error("no such sector");
  }
  Pulse pulse(ShardId of) const {
    for (const ShardEntry& entry : registry.shards())
      if (entry.pulse.shard == of) return entry.pulse;
    throw std::logic_error("no such shard");
  }
  ShardId join(const std::string& name) const {
    return registry.join({.name = name}, identity).shard;
  }
  Lease take(std::string_view sector) const {
    const ShardId owner = ownership(sector).owner;
    const auto seen = owner == 0 ? std::nullopt : std::optional(pulse(owner));
    return registry.take(shard, std::string(sector), seen).value();
  }

  template <class T>
  Row row(const T& value) const {
    return encode(world, value);
  }
  MailRow mail(RecordId to, Message message) const {
    return encode(world, Mail{.to_record = to, .message = std::move(message)});
  }
  MailRow arrival(std::string_view sector, const PlayerRecord& traveller) const {
    return encode(world, Mail{.to_sector = world.atlas.sectors.find(sector),
                              .message = Arrival<PlayerRecord>{traveller}});
  }
  std::vector<MailRow> inbox(const std::string& sector) const {
    return store.read_mail(sector, {}, 1000);
  }
  // Numbers the commit, and expects it to be stored.
  void commit(const Lease& lease, Commit changes) {
    changes.lease = lease;
    changes.number = ++commits[{lease.sector, lease.epoch}];
    ASSERT_EQ(store.commit(changes), CommitResult::committed);
  }

  World world = small_world();
  WorldIdentity identity{.name = "small", .seed = ~0ULL, .sectors = {"town", "wood"}};
  Database database;
  Store& store = *database.store;
  Registry& registry = *database.registry;
  Roster& roster = *database.roster;
  ShardId shard = join("first");
  std::map<std::pair<std::string, std::int64_t>, std::int64_t> commits;
};

// These are bases, so as to be there before the world is.
struct WithServer {
  TestDatabase server;
};
struct WithBackend {
  std::unique_ptr<ContractBackend> backend;
};

class StoredWorld : public testing::Test, public WithServer, public SmallWorld {
 public:
  StoredWorld() : SmallWorld(open_database(server.url())) {}

  Archive& archive = *database.archive;
};

class WorldOnBackend : public WithBackend, public SmallWorld {
 public:
  explicit WorldOnBackend(Engine engine)
      : WithBackend{make_backend(engine)}, SmallWorld(backend->database()) {}
  WorldOnBackend(const WorldOnBackend&) = delete;
  WorldOnBackend& operator=(const WorldOnBackend&) = delete;
  ~WorldOnBackend() {
    for (const ShardId one : listening_) registry.listen(one, {});
  }

  void listen(ShardId as) {
    backend->await_hints();
    listening_.push_back(as);
    registry.listen(as, [this, as](Hint hint) {
      heard_.insert(std::to_string(as) + (hint == Hint::mail ? " mail" : " placement"));
    });
  }
  // Such as "2 mail", since it was last asked.
  std::set<std::string> heard() {
    backend->await_hints();
    return std::exchange(heard_, {});
  }

 private:
  std::vector<ShardId> listening_;
  std::set<std::string> heard_;
};

// What PostgreSQL and the database in memory must both do.
class Contract : public testing::TestWithParam<Engine>, public WorldOnBackend {
 public:
  Contract() : WorldOnBackend(GetParam()) {}
};

}  // namespace yonder::test
