#include <gmock/gmock.h>

#include <tuple>

#include "server/link/dialler.h"
#include "tests/server/link/captured_log.h"
#include "tests/server/link/rig.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;
using enum SectorCondition;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The tests play the sector themselves. `empty` stands for its state.
struct Links : testing::Test, Cluster {
  CapturedLog log;
  std::shared_ptr<const World> world = Sketch().load();
  SectorRef near = world->atlas.sectors.find("near");
  Sector empty{{*world, 1, near, 0, world->calendar.start}, {}};
  ShardEnd first{*this, world, "first"};
  RecordId ada = player_id("ada");
  RecordId bo = player_id("bo");

  PlayerRecord record_of(const std::string& name, const std::vector<std::int64_t>& receipts) const {
    PlayerRecord player = new_player(*world, name);
    player.id = player_id(name);
    player.online = true;
    player.login = 3;
    player.ticket = 77;
    for (const std::int64_t number : receipts) player.receipts.push_back({number});
    return player;
  }
  void publish(Outlet& outlet, Frame frame) {
    frame.sector = near;
    outlet.publish(std::move(frame), empty);
    runtime.advance();
  }
  void submit(GatewayEnd& gateway, std::uint64_t sequence) {
    gateway.router.submit(near, {{ada, 3, sequence, command::Stop{}}});
    runtime.advance();
  }
};

TEST_F(Links, ANewLinkLearnsOfSleepingSectorsAndWhoIsInThem) {
  const auto outlet = first.run(near, 1);
  outlet->confirm({.characters = {record_of("ada", {})}});
  outlet->report(paused);
  GatewayEnd gateway(*this, world);
  EXPECT_THAT(gateway.reports[near], ElementsAre(paused));
  EXPECT_THAT(gateway.rolls[near], ElementsAre(ada));
  EXPECT_THAT(gateway.confirmed, IsEmpty());
  EXPECT_THAT(gateway.router.routes().running, IsEmpty());

  outlet->report(running);
  runtime.advance();
  const Routes routes = gateway.router.routes();
  EXPECT_THAT(routes.running, ElementsAre(near));
  EXPECT_EQ(routes.links, 1);
  EXPECT_EQ(routes.bytes_received, wires.pairs[0].listener->bytes_sent);
  EXPECT_EQ(routes.bytes_sent, wires.pairs[0].dialler->bytes_sent);
}

TEST_F(Links, ARouterSaysWhichShardsItReachesAndWhyNot) {
  registry.addresses.emplace_back("absent");
  const GatewayEnd gateway(*this, world);
  const std::vector<ShardRoute> shards = gateway.router.routes().shards;
  ASSERT_EQ(shards.size(), 2);
  EXPECT_EQ(std::tuple(shards[0].address, shards[0].linked, shards[0].trouble),
            std::tuple("absent", false, "the wire is closed"));
  EXPECT_EQ(std::tuple(shards[1].address, shards[1].linked, shards[1].trouble),
            std::tuple("first", true, ""));
}

TEST_F(Links, ASectorWithNobodyFollowedSendsNothing) {
  const auto outlet = first.run(near, 1);
  const GatewayEnd gateway(*this, world);
  const std::size_t before = wires.pairs[0].listener->bytes_sent;
  const Location start = world->players.start;
  publish(*outlet, {.cells = {{.cell = cell_at(world->atlas, start), .left = {bo}}},
                    .players = {{.player = bo, .location = start}}});
  runtime.advance(1min);
  EXPECT_EQ(wires.pairs[0].listener->bytes_sent, before);
  EXPECT_EQ(wires.pairs.size(), 1);
}

TEST_F(Links, PrivatePartsAndChatGoOnlyToTheGatewaysThatFollow) {
  const auto outlet = first.run(near, 1);
  GatewayEnd adas(*this, world);
  GatewayEnd bos(*this, world);
  for (int times = 0; times < 2; ++times) adas.router.follow(ada);
  adas.router.unfollow(ada);
  bos.router.follow(bo);
  runtime.advance();
  const Frame frame{.queue = {{ada}}, .refusals = {{ada}}, .chat = {{.hearers = {ada, bo}}}};
  publish(*outlet, frame);
  EXPECT_EQ(adas.frames.at(0).queue.size() + adas.frames[0].refusals.size(), 2);
  EXPECT_EQ(bos.frames.at(0).queue.size() + bos.frames[0].refusals.size(), 0);
  EXPECT_THAT(bos.frames[0].chat.at(0).hearers, ElementsAre(bo));

  adas.router.unfollow(ada);
  runtime.advance();
  publish(*outlet, frame);
  EXPECT_EQ(adas.frames.size(), 1);
}

TEST_F(Links, EachFollowAndEachNewLinkRecallsTheLoginTheReceiptsAndTheRecord) {
  const auto outlet = first.run(near, 1);
  outlet->confirm({.characters = {record_of("ada", {4})}});
  GatewayEnd remote(*this, world);
  GatewayEnd local(*this, world, &first);
  for (GatewayEnd* gateway : {&remote, &local}) {
    for (int times = 0; times < 2; ++times) gateway->router.follow(ada);
    runtime.advance();
    EXPECT_THAT(gateway->receipts[ada], ElementsAre(4, 4));
    EXPECT_EQ(gateway->confirmed.back().logins.at(0).ticket, 77);
    EXPECT_EQ(gateway->confirmed.back().characters.at(0).name, "ada");
  }
  ASSERT_EQ(wires.pairs.size(), 1);

  wires.pairs[0].cut();
  outlet->confirm({.receipts = {{ada, {5}}}, .characters = {record_of("ada", {4, 5})}});
  runtime.advance(link::check_every);
  EXPECT_THAT(remote.reports[near], ElementsAre(running, lost, running));
  EXPECT_THAT(remote.receipts[ada], ElementsAre(4, 4, 4, 5));
}

TEST_F(Links, ACommitThatComesAfterADepartureBringsNobodyBackAndSkipsNoReceipt) {
  const auto outlet = first.run(near, 1);
  outlet->confirm({.characters = {record_of("ada", {4})}});
  GatewayEnd gateway(*this, world);
  publish(*outlet, {.gone = {{ada, 3}}});
  gateway.router.follow(ada);
  runtime.advance();
  EXPECT_THAT(gateway.confirmed, IsEmpty());

  outlet->confirm({.characters = {record_of("ada", {4})}});
  outlet->confirm({.receipts = {{ada, {5}}}});
  gateway.router.follow(ada);
  runtime.advance();
  EXPECT_THAT(gateway.receipts[ada], ElementsAre(4, 5));
  EXPECT_THAT(gateway.rolls[near], IsEmpty());
}

TEST_F(Links, AHigherEpochLosesTheOldOneWhoseNewsIsThenDropped) {
  ShardEnd second(*this, world, "second");
  const auto zombie = first.run(near, 1);
  GatewayEnd gateway(*this, world);
  gateway.router.follow(ada);
  const auto heir = second.run(near, 2);
  runtime.advance();
  publish(*zombie, {.refusals = {{ada}}});
  zombie->confirm({.receipts = {{ada, {1}}}});
  zombie->report(lost);
  runtime.advance();
  EXPECT_THAT(gateway.reports[near], ElementsAre(running, lost, running));
  EXPECT_THAT(gateway.frames, IsEmpty());
  EXPECT_THAT(gateway.confirmed, IsEmpty());

  submit(gateway, 1);
  EXPECT_THAT(first.batches, IsEmpty());
  EXPECT_EQ(second.batches.at(0).epoch, 2);
}

TEST_F(Links, ACommandMeantForASectorThatMovedNeverReachesItsHeir) {
  ShardEnd second(*this, world, "second");
  const auto old = first.run(near, 1);
  GatewayEnd gateway(*this, world, &first);
  gateway.forgets = false;
  old->report(moving);
  const auto heir = second.run(near, 3);
  runtime.advance();
  EXPECT_THAT(gateway.reports[near], ElementsAre(running, moving, running));
  submit(gateway, 1);
  gateway.router.forget(near);
  submit(gateway, 2);
  ASSERT_EQ(second.batches.size(), 1);
  EXPECT_EQ(second.batches[0].commands.at(0).sequence, 2);
}

TEST_F(Links, ACommandWithNoRouteIsAnsweredAsLost) {
  GatewayEnd gateway(*this, world);
  submit(gateway, 0);
  EXPECT_THAT(gateway.reports[near], IsEmpty());
  submit(gateway, 1);
  EXPECT_THAT(gateway.reports[near], ElementsAre(lost));
}

TEST_F(Links, ASilentShardIsLostAndDialledAgainEvenWithNoDatabase) {
  const auto outlet = first.run(near, 1);
  GatewayEnd gateway(*this, world);
  registry.away = true;
  runtime.advance(1min);
  wires.pairs[0].listener->stalled = true;
  runtime.advance(1400ms);
  EXPECT_THAT(gateway.reports[near], ElementsAre(running));
  runtime.advance(1s);
  EXPECT_THAT(gateway.reports[near], ElementsAre(running, lost, running));
  EXPECT_EQ(log.lines_with("the database is away"), 1);
}

TEST_F(Links, AProcessThatWasFrozenBlamesNobody) {
  const auto outlet = first.run(near, 1);
  GatewayEnd gateway(*this, world);
  runtime.spend(1min);
  runtime.advance(5s);
  EXPECT_THAT(gateway.reports[near], ElementsAre(running));
}

TEST_F(Links, AShardLetsGoOfASilentGateway) {
  const GatewayEnd gateway(*this, world);
  registry.addresses.clear();
  wires.pairs[0].dialler->stalled = true;
  runtime.advance(9s);
  EXPECT_EQ(first.audience.links(), 1);
  runtime.advance(2s);
  EXPECT_EQ(first.audience.links(), 0);
  EXPECT_EQ(wires.pairs.size(), 1);
}

TEST_F(Links, ACommandHeldUpOnAnOldLinkNeverFollowsANewerOne) {
  const auto outlet = first.run(near, 1);
  GatewayEnd gateway(*this, world);
  const auto old = wires.pairs[0].dialler;
  old->stalled = true;
  submit(gateway, 1);
  old->end();
  runtime.advance(link::check_every);
  submit(gateway, 2);
  old->resume();
  runtime.advance();
  ASSERT_EQ(first.batches.size(), 1);
  EXPECT_EQ(first.batches[0].commands.at(0).sequence, 2);
}

TEST_F(Links, OneShardUnderTwoAddressesIsHeardOnce) {
  wires.listeners["first again"] = wires.listeners["first"];
  registry.addresses.emplace_back("first again");
  const auto outlet = first.run(near, 1);
  GatewayEnd gateway(*this, world);
  runtime.advance(1min);
  EXPECT_THAT(gateway.reports[near], ElementsAre(running));
  EXPECT_EQ(gateway.router.routes().links, 1);
}

TEST_F(Links, AnotherWorldIsRefusedWithItsReasonInBothLogs) {
  auto other = std::make_shared<World>(*world);
  other->name = "other";
  const auto outlet = first.run(near, 1);
  const GatewayEnd gateway(*this, other);
  runtime.advance(20s);
  const std::string why = "the gateway has the world 'other', and the shard has 'sketch'";
  EXPECT_THAT(gateway.reports, IsEmpty());
  EXPECT_THAT(gateway.router.routes().refusal, HasSubstr(why));
  EXPECT_EQ(log.lines_with("refused the gateway at a gateway: " + why), 1);
  EXPECT_EQ(log.lines_with("no link to the shard at first: " + why), 1);
}

TEST_F(Links, MalformedBytesCloseTheLinkFromEitherEnd) {
  const auto outlet = first.run(near, 1);
  GatewayEnd gateway(*this, world);
  wires.pairs.back().dialler->send("\xff");
  runtime.advance();
  EXPECT_THAT(gateway.router.routes().refusal, HasSubstr("no GatewayMessage"));
  runtime.advance(link::wait_after_refusal + link::check_every);
  wires.pairs.back().listener->send("\xff");
  runtime.advance();
  EXPECT_THAT(gateway.router.routes().refusal, HasSubstr("no ShardMessage"));
  EXPECT_THAT(gateway.reports[near], ElementsAre(running, lost, running, lost));
  EXPECT_EQ(first.audience.links(), 0);
}

TEST_F(Links, AGatewayThatFallsFarBehindItsFramesDropsTheLink) {
  const auto outlet = first.run(near, 1);
  GatewayEnd gateway(*this, world);
  gateway.router.follow(ada);
  runtime.advance();
  const Frame large{
      .refusals = {{.player = ada, .detail = std::string(link::max_backlog_bytes / 4, '.')}}};
  const auto publish_five = [&] {
    for (int times = 0; times < 5; ++times, gateway.frames.clear()) publish(*outlet, large);
  };
  publish_five();
  EXPECT_THAT(gateway.reports[near], ElementsAre(running));
  gateway.hoards = true;
  publish_five();
  EXPECT_THAT(gateway.reports[near], ElementsAre(running, lost));
}

TEST_F(Links, AGatewayThatFallsFarBehindItsOwnShardLosesItUntilItHasCaughtUp) {
  const auto outlet = first.run(near, 1);
  outlet->confirm({.characters = {record_of("ada", {1})}});
  GatewayEnd gateway(*this, world, &first);
  gateway.router.follow(ada);
  gateway.hoards = true;
  const Frame large{.chat = {{.text = std::string(link::max_backlog_bytes / 4, '.')}}};
  for (int times = 0; times < 9; ++times, gateway.frames.clear()) publish(*outlet, large);
  runtime.advance(1s);
  EXPECT_EQ(gateway.hoard.size(), 4);
  EXPECT_THAT(gateway.reports[near], ElementsAre(running, lost));
  EXPECT_THAT(gateway.router.routes().shards.at(0).trouble, HasSubstr("too far behind"));

  outlet->confirm({.receipts = {{ada, {2}}}, .characters = {record_of("ada", {1, 2})}});
  gateway.hoard.clear();
  runtime.advance(1s);
  EXPECT_THAT(gateway.reports[near], ElementsAre(running, lost, running));
  EXPECT_THAT(gateway.receipts[ada], ElementsAre(1, 1, 2));
}

// Its sectors are numbered otherwise.
std::shared_ptr<const World> renumbered(const World& world) {
  auto other = std::make_shared<World>(world);
  other->atlas.sectors = {};
  other->atlas.sectors.add({"annex"});
  for (const SectorDef& sector : world.atlas.sectors) other->atlas.sectors.add(sector);
  return other;
}

TEST_F(Links, NewsAndCommandsKeepTheirSectorWhicheverEndReloadsFirst) {
  const auto newer = renumbered(*world);
  const SectorRef near_anew = newer->atlas.sectors.find("near");
  auto outlet = first.run(near, 1);
  GatewayEnd early(*this, world);
  GatewayEnd late(*this, world);
  bool adopted = false;
  early.router.adopt(newer, [&] { adopted = true; });
  early.router.submit(near, {{ada, 3, 7, command::Stop{}}});  // its gateway has not heard yet
  runtime.advance();
  EXPECT_TRUE(adopted);
  EXPECT_THAT(early.router.routes().running, ElementsAre(near_anew));
  EXPECT_EQ(first.batches.at(0).sector, near);

  outlet->report(moving);
  first.audience.adopt(newer);
  const auto heir = first.run(near_anew, 2);
  outlet.reset();
  runtime.advance();
  EXPECT_THAT(late.reports[near], ElementsAre(running, moving, running));
  EXPECT_THAT(early.reports[near_anew], ElementsAre(running, moving, running));
  late.router.submit(near, {{ada, 3, 8, command::Stop{}}});
  runtime.advance();
  EXPECT_EQ(std::pair(first.batches.at(1).sector, first.batches[1].epoch),
            std::pair(near_anew, std::int64_t{2}));
  EXPECT_EQ(wires.pairs.size(), 2);
}

TEST_F(Links, AGatewayThatReloadsIsToldOfTheSectorsAndPlayersThatItLacked) {
  const auto newer = renumbered(*world);
  const SectorRef annex = newer->atlas.sectors.find("annex");
  GatewayEnd gateway(*this, world);
  gateway.router.follow(ada);
  first.audience.adopt(newer);
  const auto outlet = first.run(annex, 1);
  outlet->confirm({.characters = {record_of("ada", {4})}});
  runtime.advance();
  EXPECT_THAT(gateway.strangers[ada], HasSubstr("sector"));
  gateway.router.adopt(newer);
  runtime.advance();
  EXPECT_THAT(gateway.reports[annex], ElementsAre(running));
  EXPECT_THAT(gateway.rolls[annex], ElementsAre(ada));
  EXPECT_THAT(gateway.receipts[ada], ElementsAre(4));
}

TEST_F(Links, AnAnnouncementReachesAGatewayThatFollowsNobodyThere) {
  const auto outlet = first.run(near, 1);
  const GatewayEnd gateway(*this, world);
  publish(*outlet, {.announcements = {{7, "Hear ye", true}}});
  EXPECT_EQ(gateway.frames.at(0).announcements.at(0).text, "Hear ye");
}

TEST_F(Links, NewerContentAtTheGatewayIsRefusedAndAtTheShardSendsThePlayerAway) {
  Sketch newer;
  newer.append("skills.yaml", "zap: {range: 3}").append("kinds.yaml", "robot: {health: 5}");
  const auto newer_world = newer.load();
  const auto outlet = first.run(near, 1);
  GatewayEnd ahead(*this, newer_world);
  ahead.router.submit(near, {{ada, 3, 8, command::UseSkill{newer_world->skills.find("zap")}}});
  runtime.advance();
  EXPECT_EQ(ahead.frames.at(0).refusals.at(0).sequence, 8);
  EXPECT_THAT(first.batches, IsEmpty());

  ShardEnd second(*this, newer_world, "second");
  GatewayEnd behind(*this, world);
  behind.router.follow(ada);
  PlayerRecord robot = record_of("ada", {});
  robot.kind = newer_world->kinds.find("robot");
  const auto heir = second.run(near, 2);
  heir->confirm({.characters = {robot}});
  runtime.advance();
  EXPECT_THAT(behind.strangers[ada], HasSubstr("kind"));
}

TEST_F(Links, StoppingDeliversWhatWasSubmittedAndDialsNoMore) {
  const auto outlet = first.run(near, 1);
  GatewayEnd gateway(*this, world);
  gateway.router.submit(near, {{ada, 3, 0, command::Logout{}}});
  gateway.router.stop();
  runtime.advance(10s);
  EXPECT_EQ(first.batches.size(), 1);
  EXPECT_EQ(gateway.router.routes().links, 0);
  EXPECT_EQ(wires.pairs.size(), 1);
}

}  // namespace
}  // namespace yonder::test
