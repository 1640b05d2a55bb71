#include <gmock/gmock.h>

#include <limits>
#include <set>

#include "sim/core/random.h"
#include "tests/server/gateway/rig.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;

struct Commands : testing::Test, Rig {
  Commands() { shards.commands.clear(); }
  FakeClient& client = join();
};

TEST_F(Commands, ACommandReachesItsSectorAtOnceAndIsAnsweredByIt) {
  client.send(client::move_to({1, 2, 3}), 7);
  runtime.advance();
  const Command command = shards.commands[town].at(0);
  EXPECT_EQ(std::tie(command.player, command.login, command.sequence), std::tuple(ada, 1, 7));
  EXPECT_EQ(std::get<command::MoveTo>(command.action).goal, Vec3(1, 2, 3));
  step(in_town);
  EXPECT_EQ(client.picture.last_sequence, 0);
  in_town.bodies[ada].last_sequence = 7;
  step(in_town);
  EXPECT_EQ(client.picture.last_sequence, 7);
  EXPECT_TRUE(client.picture.refusals.empty());
}

TEST_F(Commands, IdsOnTheWireBecomeTheDefinitionsThatTheyNamed) {
  client.send(client::use_skill(client.picture.welcome.skill_ids(0), monster(1).value));
  client.send(client::use_portal(client.picture.map.portals(1).id()));
  runtime.advance();
  const auto use = std::get<command::UseSkill>(shards.commands[town].at(0).action);
  EXPECT_EQ(use.skill, world->skills.find("slash"));
  EXPECT_EQ(use.target, monster(1));
  EXPECT_EQ(std::get<command::UsePortal>(shards.commands[town].at(1).action).portal,
            world->atlas.portals.find("street#2"));
}

TEST_F(Commands, CommandsThatComeTogetherGoInOneBatch) {
  FakeClient& other = join("Bo");
  shards.commands.clear();
  shards.batches = 0;
  client.send(client::stop());
  other.send(client::respawn());
  runtime.advance();
  EXPECT_EQ(shards.commands[town].size(), 2);
  EXPECT_EQ(shards.batches, 1);
}

TEST_F(Commands, ACommandSentStraightAfterTheJoinWaitsForTheBody) {
  FakeClient& eager = ask_to_join("Bo");
  eager.send(client::stop());
  gateway.confirm(confirming(last_login_as(1)));
  settle();
  in_town.place(character("Bo"), {street, {}}).login = 1;
  step(in_town);
  EXPECT_EQ(shards.those<command::Stop>(town).size(), 1);
}

TEST_F(Commands, AMalformedCommandIsRefusedAndReachesNoSector) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  v1::Command goalless;
  goalless.mutable_move_to();
  v1::Command padded = client::stop();
  v1::Command::GetReflection()->MutableUnknownFields(&padded)->AddLengthDelimited(
      999, std::string(5000, 'x'));
  const std::vector<std::pair<v1::Command, v1::RefusalReason>> cases{
      {{}, v1::REFUSAL_REASON_MALFORMED},
      {goalless, v1::REFUSAL_REASON_MALFORMED},
      {client::move_to({0, std::nanf(""), 0}), v1::REFUSAL_REASON_MALFORMED},
      {client::move_to({1e30F, 0, 0}), v1::REFUSAL_REASON_MALFORMED},
      {client::steer({0, 0, -infinity}), v1::REFUSAL_REASON_MALFORMED},
      {client::steer({}), v1::REFUSAL_REASON_MALFORMED},
      {client::use_skill(0, 1), v1::REFUSAL_REASON_UNKNOWN_SKILL},
      {client::use_skill(3, 1), v1::REFUSAL_REASON_UNKNOWN_SKILL},
      {client::use_portal(3), v1::REFUSAL_REASON_UNKNOWN_PORTAL},
      {client::acknowledge(-1), v1::REFUSAL_REASON_UNKNOWN_RECEIPT},
      {padded, v1::REFUSAL_REASON_OVERSIZED}};
  for (const auto& [command, reason] : cases) {
    const std::uint64_t sequence = client.send(command);
    settle();
    ASSERT_EQ(client.refusal(sequence), reason) << sequence;
    EXPECT_FALSE(client.picture.refusal(sequence)->explanation().empty());
    EXPECT_EQ(client.picture.last_sequence, sequence);
  }
  client.send_join("Bo");
  settle();
  EXPECT_EQ(client.refusal(0), v1::REFUSAL_REASON_MALFORMED);
  EXPECT_TRUE(shards.commands[town].empty());
  EXPECT_FALSE(client.ending);
}

TEST_F(Commands, ASequenceMustRise) {
  for (const int sequence : {0, 5, 5, 4}) client.send(client::stop(), sequence);
  settle();
  for (const int sequence : {0, 5, 4})
    EXPECT_EQ(client.refusal(sequence), v1::REFUSAL_REASON_SEQUENCE_NOT_RISING);
  EXPECT_EQ(shards.commands[town].size(), 1);
}

TEST(CommandRate, CommandsBeyondTheBurstAreRefusedUntilTimePasses) {
  Rig rig({.commands_per_second = 2, .command_burst = 3});
  FakeClient& client = rig.join();
  for (int count = 0; count < 4; ++count) client.send(client::stop());
  rig.runtime.advance(500ms);
  for (int count = 0; count < 2; ++count) client.send(client::stop());
  rig.settle();
  EXPECT_EQ(client.refusal(4), v1::REFUSAL_REASON_TOO_FAST);
  EXPECT_EQ(client.refusal(6), v1::REFUSAL_REASON_TOO_FAST);
  EXPECT_EQ(rig.shards.those<command::Stop>(town).size(), 4);
}

TEST_F(Commands, AFloodFromAClientThatDoesNotReadWaitsInTheTransport) {
  client.stalled = true;
  runtime.advance(1s);
  for (int count = 0; count < 500; ++count) client.send({});
  runtime.advance(1s);
  EXPECT_EQ(client.unread.size(), 500 - GatewayLimits{}.answers_owed);
  client.stalled = false;
  client.catch_up();
  runtime.advance(3s);
  EXPECT_EQ(client.picture.refusals.size(), 500);
}

TEST_F(Commands, TheLastSequenceNeverPassesACommandThatIsStillOut) {
  const std::uint64_t slow = client.send(client::stop());
  runtime.advance();
  in_town.send_off(ada);
  step(in_town);
  EXPECT_EQ(client.picture.presence, v1::PRESENCE_BETWEEN_SECTORS);
  const std::uint64_t between = client.send(client::stop());
  in_wilds.place(ada, {moor, {}}).login = 1;
  step(in_wilds);
  in_wilds.bodies[ada].last_sequence = client.send(client::stop());
  step(in_wilds);
  EXPECT_EQ(shards.those<command::Stop>(wilds).at(0).sequence, between);
  EXPECT_EQ(client.picture.last_sequence, 0);

  in_town.next.refusals.push_back({ada, 1, slow, Refusal::not_here});
  step(in_town);
  EXPECT_EQ(client.refusal(slow), v1::REFUSAL_REASON_BETWEEN_SECTORS);
  EXPECT_EQ(client.picture.last_sequence, 3);
}

TEST_F(Commands, ARefusalForAnOlderLoginIsNotPassedOn) {
  FakeClient& later = join("Ada", 2);
  const std::uint64_t sequence = later.send(client::stop());
  in_town.next.refusals.push_back({ada, 1, sequence, Refusal::not_here});
  step(in_town);
  EXPECT_TRUE(later.picture.refusals.empty());
}

TEST_F(Commands, APausedSectorsPlayersAreToldAndKeepTheirStreams) {
  gateway.report(town, SectorCondition::paused);
  const std::uint64_t sequence = client.send(client::stop());
  runtime.advance(2min);
  EXPECT_EQ(client.picture.presence, v1::PRESENCE_SECTOR_PAUSED);
  EXPECT_EQ(client.refusal(sequence), v1::REFUSAL_REASON_SECTOR_PAUSED);
  EXPECT_TRUE(shards.commands[town].empty());
  gateway.report(town, SectorCondition::running);
  settle();
  EXPECT_TRUE(client.picture.in_sector());
  EXPECT_EQ(shards.those<command::KeepAlive>(town).size(), 1);
}

TEST_F(Commands, TheGatewayAnswersForALostSector) {
  const std::uint64_t before = client.send(client::stop());
  gateway.report(town, SectorCondition::lost);
  settle();
  const std::uint64_t after = client.send(client::stop());
  settle();
  EXPECT_EQ(client.picture.presence, v1::PRESENCE_SECTOR_LOST);
  EXPECT_EQ(client.refusal(before), v1::REFUSAL_REASON_SECTOR_LOST);
  EXPECT_EQ(client.refusal(after), v1::REFUSAL_REASON_SECTOR_LOST);
  in_town.forget_what_was_published();
  step(in_town);
  EXPECT_TRUE(client.picture.in_sector());
}

TEST_F(Commands, ASectorThatWasLongOutOfReachIsAskedWhetherItLoggedTheCharacterOut) {
  gateway.report(town, SectorCondition::lost);
  runtime.advance(20s);
  shards.commands.clear();
  gateway.report(town, SectorCondition::running);
  settle();
  ASSERT_EQ(shards.those<command::KeepAlive>(town).size(), 1);
  gateway.publish(std::make_shared<const Frame>(
      Frame{.sector = town, .gone = {{.player = ada, .login = 1, .logged_out = true}}}));
  settle();
  EXPECT_EQ(client.ending, Ending::unavailable);
}

TEST_F(Commands, AClientThatClosesItsSideGetsItsAnswersFirst) {
  const std::uint64_t sequence = client.send(client::stop());
  client.send_no_more();
  settle();
  EXPECT_FALSE(client.ending);
  in_town.bodies[ada].last_sequence = sequence;
  step(in_town);
  EXPECT_EQ(client.picture.last_sequence, sequence);
  EXPECT_EQ(client.ending, Ending::finished);
  EXPECT_EQ(shards.those<command::Logout>(town).size(), 1);
}

// Two sectors that take commands late, refuse some, pass the player to and fro, move, and get lost.
struct Turmoil : Rig {
  explicit Turmoil(std::uint64_t seed) : random{seed} {}

  void run(StageSector& sector, SectorRef ref) {
    for (const Command& command : std::exchange(shards.commands[ref], {})) {
      if (command.sequence == 0) continue;
      const bool here = sector.bodies.contains(ada);
      if (here) sector.bodies[ada].last_sequence = command.sequence;
      if (here && random.below(3) != 0) {
        EXPECT_TRUE(applied.insert(command.sequence).second);
      } else {
        sector.next.refusals.push_back({ada, 1, command.sequence, Refusal::busy});
      }
    }
    if (sector.bodies.contains(ada) && random.below(8) == 0) {
      sector.send_off(ada);
      if (ref == town) in_wilds.place(ada, {moor, {}}).login = 1;
      if (ref == wilds) in_town.place(ada, {street, {}}).login = 1;
    }
    step(sector);
  }

  void restart_town(SectorCondition why) {
    gateway.report(town, why);
    runtime.advance();
    shards.commands[town].clear();
    in_town.forget_what_was_published();
  }

  // Returns the sequence of the one command that it sends.
  std::uint64_t storm(FakeClient& client) {
    const std::uint64_t sent = client.send(random.below(5) == 0 ? v1::Command{} : client::stop());
    if (random.below(30) == 0) restart_town(SectorCondition::lost);
    if (random.below(15) == 0) restart_town(SectorCondition::moving);
    client.stalled = random.below(2) == 0;
    if (!client.stalled) client.catch_up();
    if (random.below(2) == 0) run(in_town, town);
    if (random.below(2) == 0) run(in_wilds, wilds);
    return sent;
  }

  Random random;
  std::set<std::uint64_t> applied;
};

TEST(CommandProperty, EveryCommandGetsExactlyOneAnswerAndItIsTrue) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Turmoil rig(seed);
    FakeClient& client = rig.join();
    std::uint64_t checked = 0;
    client.after_each_message = [&] {
      while (checked < client.picture.last_sequence) {
        ++checked;
        ASSERT_NE(rig.applied.contains(checked), client.picture.refusal(checked) != nullptr);
      }
    };
    std::uint64_t sent = 0;
    for (int round = 0; round < 200; ++round) sent = rig.storm(client);
    client.stalled = false;
    client.catch_up();
    for (int round = 0; round < 30; ++round) {
      rig.run(rig.in_town, town);
      rig.run(rig.in_wilds, wilds);
    }
    EXPECT_EQ(checked, sent);
    EXPECT_FALSE(rig.applied.empty());
    EXPECT_EQ(rig.applied.size() + client.picture.refusals.size(), sent);
  }
}

}  // namespace
}  // namespace yonder::test
