// Shards and gateways on real threads and a real database, with no gRPC, whose own locks
// ThreadSanitizer cannot see.
#include <gtest/gtest.h>

#include <atomic>
#include <list>

#include "persistence/database.h"
#include "server/participant/participant.h"
#include "server/runtime/asio_runtime.h"
#include "tests/server/threads/switchyard.h"
#include "tests/stage/sketch.h"
#include "tests/support/database.h"
#include "tests/support/process.h"
#include "tools/bots/bot.h"
#include "tools/client/commands.h"

namespace yonder::test {
namespace {

// A bot on a lane of its own, which decides whenever its last command has been answered.
class LanePlayer : public Connection {
 public:
  LanePlayer(Runtime& runtime, Gateway& gateway, std::uint64_t seed)
      : runtime_(runtime),
        gateway_(gateway),
        stream_(gateway.new_stream_id()),
        lane_(runtime.make_lane(LaneKind::compute)),
        began_(runtime.now()),
        bot_(seed, seed % 3 == 0 ? bots::Bot::Aim::crossing : bots::Bot::Aim::playing) {}

  static std::shared_ptr<LanePlayer> join(Runtime& runtime, Gateway& gateway,
                                          const std::string& name, std::uint64_t seed) {
    auto player = std::make_shared<LanePlayer>(runtime, gateway, seed);
    player->next_.emplace().mutable_join()->set_name(name);
    gateway.opened(player->stream_, player, name);
    return player;
  }

  void read() override {
    lane_->post([this] {
      is_read_ = true;
      deliver();
    });
  }
  void write(std::string message) override {
    lane_->post([this, message = std::move(message)] {
      v1::PlayResponse response;
      EXPECT_TRUE(response.ParseFromString(message));
      client::apply(response, picture_);
      gateway_.written(stream_);
      decide();
    });
  }
  void end(Ending /*ending*/, std::string /*explanation*/) override { cut(); }
  void cut() override {
    has_ended = true;
    lane_->post([this] { gateway_.closed(stream_); });
  }

  std::atomic<std::uint64_t> answered = 0;
  std::atomic<bool> has_ended = false;

 private:
  void decide() {
    answered = picture_.last_sequence;
    if (picture_.last_sequence < sent_ || next_) return;
    const v1::Refusal* refusal = picture_.refusal(sent_);
    const bots::Decision command =
        bot_.decide(picture_, duration_cast<bots::Elapsed>(runtime_.now() - began_),
                    refusal ? refusal->reason() : v1::REFUSAL_REASON_UNSPECIFIED);
    // An idle bot says something harmless, so that its sector has always to answer.
    *next_.emplace().mutable_command() = command ? *command : client::acknowledge(0);
    next_->mutable_command()->set_sequence(++sent_);
    deliver();
  }

  void deliver() {
    if (!next_ || !std::exchange(is_read_, false)) return;
    gateway_.received(stream_, std::exchange(next_, std::nullopt)->SerializeAsString());
  }

  Runtime& runtime_;
  Gateway& gateway_;
  StreamId stream_;
  std::shared_ptr<Lane> lane_;
  Instant began_;
  bots::Bot bot_;
  client::Picture picture_;
  std::optional<v1::PlayRequest> next_;
  bool is_read_ = false;
  std::uint64_t sent_ = 0;
};

struct ThreadedProcess {
  ThreadedProcess(const std::shared_ptr<const World>& world, const std::string& name, Role role,
                  const std::string& url, Runtime& runtime, Switchyard& yard)
      : database(open_database(url)),
        socket(yard, name),
        participant(world,
                    {.role = role,
                     .world = identity_of(*world, 1, "first"),
                     .shard = {.name = name, .link_address = name},
                     .drain_wait = FightWait{0}},
                    runtime, *database.store, *database.registry, *database.roster, socket) {
    participant.start();
  }

  Database database;
  Switchyard::Socket socket;
  Participant participant;
};

class RealThreads : public testing::Test {
 protected:
  void TearDown() override {
    runtime.stop();
    yard.shut_down();
  }

  Participant& start(const std::string& name, Role role) {
    return processes.emplace_back(world, name, role, database.url(), runtime, yard).participant;
  }

  bool are_ready() {
    return eventually([&] {
      return std::ranges::none_of(
          processes, [](const auto& it) { return it.participant.unreadiness().has_value(); });
    });
  }

  // Until each has had so many more commands answered.
  bool play(std::uint64_t commands) {
    std::vector<std::uint64_t> goals(players.size());
    std::ranges::transform(players, goals.begin(),
                           [&](const auto& player) { return player->answered + commands; });
    for (std::size_t nth = 0; nth < players.size(); ++nth)
      if (!eventually([&] { return players[nth]->answered >= goals[nth]; })) return false;
    return true;
  }

  bool move_sectors_to(const std::string& shard) {
    Registry& registry = *processes.front().database.registry;
    for (const SectorDef& sector : world->atlas.sectors) registry.pin(sector.name, shard);
    return eventually([&] {
      return database.value(
                 "select count(*) from sectors join shards on shards.id = owner "
                 "where shards.name = '" +
                 shard + "'") == std::to_string(world->atlas.sectors.size());
    });
  }

  Sketch sketch = Sketch()
                      .add(spawn("wolf", {20, 4, 20, 16}, 3, "4s"))
                      .add(spawn("boar", {12, 4, 10, 16}, 4, "4s"))
                      .add_inn(2);
  std::shared_ptr<const World> world = sketch.load();
  TestDatabase database;
  AsioRuntime runtime{4, 4};
  Switchyard yard{runtime};
  std::list<ThreadedProcess> processes;
  std::vector<std::shared_ptr<LanePlayer>> players;
};

TEST_F(RealThreads, PlayGoesOnThroughMovesAReloadAndAShardsStop) {
  Participant& whole = start("whole", Role::all);
  Participant& shard = start("shard", Role::shard);
  Participant& gateway = start("gateway", Role::gateway);
  ASSERT_TRUE(are_ready());
  for (const char* name : {"Ada", "Bo", "Cy", "Di", "Eve", "Fay"}) {
    Gateway& door = *(players.size() % 2 == 0 ? whole : gateway).gateway();
    players.push_back(LanePlayer::join(runtime, door, name, players.size()));
  }
  ASSERT_TRUE(play(20));
  ASSERT_TRUE(move_sectors_to("whole") && play(10));
  ASSERT_TRUE(move_sectors_to("shard") && play(10));

  const std::shared_ptr<const World> next = sketch.append("activities.yaml", "fish:").load();
  const auto adopted = std::make_shared<std::atomic<std::size_t>>();
  for (ThreadedProcess& process : processes) {
    process.participant.adopt(next, identity_of(*next, 1, "second"),
                              [adopted](const std::string& refusal) {
                                EXPECT_EQ(refusal, "");
                                ++*adopted;
                              });
  }
  ASSERT_TRUE(eventually([&] { return *adopted == processes.size(); }) && play(10));

  shard.stop();
  ASSERT_TRUE(eventually([&] { return shard.stopped(); }) && play(10));
  for (const auto& player : players) EXPECT_FALSE(player->has_ended);
  for (Participant* participant : {&gateway, &whole}) {
    participant->stop();
    ASSERT_TRUE(eventually([&] { return participant->stopped(); }));
  }
  EXPECT_TRUE(shard.lost_nothing() && whole.lost_nothing());
}

}  // namespace
}  // namespace yonder::test
