// Whole servers on one thread and a clock that the test turns, played by the real bots. One process
// has a shard and a gateway, and another has a gateway that is linked to it.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "server/participant/participant.h"
#include "sim/sector/sector.h"
#include "sim/state/sector_state.h"
#include "tests/memory/memory_database.h"
#include "tests/server/gateway/rig.h"
#include "tests/server/link/rig.h"
#include "tests/stage/sketch.h"
#include "tools/bots/bot.h"

namespace yonder::test {

// What a sector held after one tick, taken from its state and not from its frame.
struct Truth {
  struct Thing {
    std::string map;
    Vec3 position{};
    bool hidden = false;
  };
  std::map<RecordId, Thing> things;
};

struct Chronicle : Outlets {
  struct Scribe : Outlet {
    Scribe(Chronicle& of, std::unique_ptr<Outlet> to) : book(of), real(std::move(to)) {}

    void publish(Frame frame, const Sector& sector) override {
      const SectorState& state = sector.state();
      const Atlas& atlas = state.now.world.atlas;
      Truth& truth = book.ticks[atlas.sectors[frame.sector].name][frame.tick];
      for (const Body& body : state.bodies) {
        const auto& [map, position] = body.location;
        truth.things[body.id] = {atlas.maps[map].name, position, body.has(Trait::stealthed)};
      }
      for (const ContainerRecord& it : state.records.all<ContainerRecord>())
        truth.things[it.id] = {atlas.maps[it.location.map].name, it.location.position};
      real->publish(std::move(frame), sector);
    }
    void confirm(Confirmations confirmations) override {
      for (const PlayerRecord& character : confirmations.characters)
        book.records[character.id].push_back(character);
      for (const PlayerReceipt& issued : confirmations.receipts)
        book.receipts.emplace(issued.player, issued.receipt.number, issued.receipt.at.ms);
      real->confirm(std::move(confirmations));
    }
    void report(SectorCondition condition) override { real->report(condition); }

    Chronicle& book;
    std::unique_ptr<Outlet> real;
  };

  std::unique_ptr<Outlet> open(SectorRef sector, std::int64_t epoch) override {
    return std::make_unique<Scribe>(*this, audience->open(sector, epoch));
  }

  Audience* audience = nullptr;
  std::map<std::string, std::map<Tick, Truth>> ticks;                   // by sector
  std::map<RecordId, std::vector<PlayerRecord>> records;                // as each commit left them
  std::set<std::tuple<RecordId, std::int64_t, std::int64_t>> receipts;  // with numbers and times
};

struct Gamer {
  Gamer(Gateway& gateway, std::string called, std::uint64_t seed)
      : name(std::move(called)), stream(std::make_shared<FakeClient>(gateway)), bot(seed) {
    stream->after_each_message = [this] { heard.push_back(stream->last); };
    gateway.opened(stream->id, stream, "account-of-" + name);
    stream->send_join(name);
  }

  void send(const v1::Command& command) {
    awaited = stream->send(command);
    sent.push_back(command);
  }
  // As the bot likes, once its last command has been answered.
  void play(bots::Elapsed now) {
    const client::Picture& picture = stream->picture;
    if (picture.last_sequence < awaited) return;
    const v1::RefusalReason refusal = stream->refusal(std::exchange(awaited, 0));
    if (!picture.receipts.empty() && picture.receipts.back().number() > acknowledged)
      send(client::acknowledge(acknowledged = picture.receipts.back().number()));
    if (const bots::Decision command = bot.decide(picture, now, refusal)) send(*command);
  }

  std::string name;
  RecordId id = character(name);
  std::shared_ptr<FakeClient> stream;
  bots::Bot bot;
  std::uint64_t awaited = 0;
  std::int64_t acknowledged = 0;
  std::vector<v1::Command> sent;  // the first has the sequence 1
  std::vector<v1::PlayResponse> heard;
};

struct Servers {
  Servers(std::shared_ptr<const World> first, std::uint64_t of_seed)
      : world(std::move(first)), seed(of_seed) {
    chronicle.audience = whole.audience();
    whole.start({}, &chronicle);
    linked.start();
    require(runtime.advance_until([&] { return !whole.unreadiness() && !linked.unreadiness(); }),
            "the servers become ready");
    for (const char* name : {"Ada", "Bo", "Cy", "Di", "Eve", "Fay"})
      gamers.emplace_back(*(gamers.size() % 2 == 0 ? whole : linked).gateway(), name,
                          hash_of(seed, gamers.size()));
  }

  void play_a_round() {
    for (Gamer& gamer : gamers) gamer.play(elapsed);
    runtime.advance(round);
    elapsed += round;
  }

  Participant process(Role role, Network& network) {
    const ParticipantSettings settings{.role = role,
                                       .world = identity_of(*world, seed, "first"),
                                       .shard = {.name = "shard", .link_address = "shard"}};
    return {world, settings, runtime, database, database, database, network};
  }

  static constexpr bots::Elapsed round{100};
  std::shared_ptr<const World> world;
  std::uint64_t seed;
  ManualRuntime runtime;
  MemoryDatabase database{[this] {
    return duration_cast<std::chrono::milliseconds>(runtime.now().time_since_epoch());
  }};
  Wires wires{runtime};
  Wires::Socket shards_socket{wires, "shard"};
  Wires::Socket gateways_socket{wires, ""};
  Chronicle chronicle;
  Participant whole = process(Role::all, shards_socket);
  Participant linked = process(Role::gateway, gateways_socket);
  std::list<Gamer> gamers;
  bots::Elapsed elapsed{};
};

// A field with wolves, a shop, a hut and a gate, and heroes who can sneak. Ann has a secret role.
// All that is secret has "hush" in it.
inline Sketch busy_field() {
  Sketch sketch;
  sketch.field = open_ground(70, 24);
  sketch.add(spawn("wolf", {25, 4, 30, 16}, 3, "4s")).add(spawn("boar", {12, 4, 10, 16}, 3, "4s"));
  sketch.add(place("shrine", {16, 18, 2, 2}));
  sketch.beyond.push_back(spawn("boar", {8, 8, 20, 12}, 2, "4s"));
  const auto replace = [&](const std::string& file, const std::string& from,
                           const std::string& to) {
    sketch.files[file].replace(sketch.files[file].find(from), from.size(), to);
  };
  replace("world.yaml", "view: 20", "view: 12");
  replace("world.yaml", "respawn_after: 2s",
          "respawn_after: 2s, chat: {say: {range: 8}},\n"
          "  fields: {hush_luck: {type: integer, secret: true}}");
  replace("kinds.yaml", "damage: 10,", "damage: 25, carries: {coin: 50, ale: 3},");
  replace("kinds.yaml", "shoot, blast]", "shoot, blast, sneak]");
  replace("kinds.yaml", "damage: 2,", "damage: 2, loot: beast, experience: 5,");
  sketch
      .append("skills.yaml", "sneak: {kind: buff, target: self, cooldown: 4s, statuses: sneaking}")
      .append("statuses.yaml", "sneaking: {duration: 3s, traits: stealthed}")
      .append("items.yaml",
              "coin: {currency: true}\nale: {stack: 10, price: 2}\nrobe: {slot: body}")
      .append("loot.yaml", "beast: [{item: coin, count: [2, 90]}]")
      .append("containers.yaml",
              "stall: {sort: shop, at: {map: field, x: 11, z: 13}, stock: {ale: 20}, till: 50}")
      .append("activities.yaml", "hush_chant:")
      .append("lines.yaml", "hush_password: \"The moon is hush.\"\ngreeting: \"Hello, {player}.\"")
      .append("roles.yaml",
              "hush_cultist: {secret: true, title: The hush one, cover: sleep, wears: [robe],\n"
              "  talk: hush_password, uncover_within: 2}\nidler: {talk: greeting}")
      .append("people.csv", "name,kind,home,roles\nann,villager,shrine,\"idler,hush_cultist\"")
      .append("schedules.csv", "role,from,place,activity\nhush_cultist,00:00,shrine,hush_chant");
  return sketch;
}

}  // namespace yonder::test
