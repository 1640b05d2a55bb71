#include <gmock/gmock.h>
#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <random>
#include <sstream>
#include <tuple>

#include "server/gateway/view.h"
#include "server/link/dialler.h"
#include "server/link/interest.h"
#include "tests/server/link/rig.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;
using enum SectorCondition;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

static_assert(link::interest_reach > view_hysteresis);

class CapturedLog {
 public:
  CapturedLog() {
    const auto sink = std::make_shared<spdlog::sinks::ostream_sink_st>(text_);
    spdlog::set_default_logger(std::make_shared<spdlog::logger>("test", sink));
  }
  ~CapturedLog() { spdlog::set_default_logger(before_); }

  int lines_with(const std::string& words) const {
    std::istringstream lines(text_.str());
    int count = 0;
    for (std::string line; std::getline(lines, line);)
      count += line.find(words) == std::string::npos ? 0 : 1;
    return count;
  }

 private:
  std::shared_ptr<spdlog::logger> before_ = spdlog::default_logger();
  std::ostringstream text_;
};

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

// Real sectors on two shards, whose commits are confirmed a tick late.
class RandomRun : public testing::TestWithParam<int>, public Cluster {
 protected:
  static Sketch busy_sketch() {
    Sketch sketch;
    for (int pack = 0; pack < 6; ++pack)
      sketch.add(spawn("wolf", {20 + 40.0 * pack, 4, 10, 16}, 2, "5s"));
    return sketch.add_inn(2);
  }

  RandomRun() {
    for (const SectorRef sector : stage.world->atlas.sectors.refs()) {
      stage.driver.reload(sector);
      outlets[sector] = (sector.index == 0 ? first : second).run(sector, 1);
    }
    stage.driver.observer = [this, stages = stage.driver.observer](
                                SectorRef sector, const Outputs& outputs, const Changes& changes) {
      stages(sector, outputs, changes);
      take(sector, outputs, changes.confirmations);
    };
  }

  void take(SectorRef sector, const Outputs& outputs, const Confirmations& committed) {
    whole[sector].apply(outputs.frame);
    for (const auto& gateway : gateways) gateway->frames.clear();
    outlets[sector]->publish(outputs.frame, stage.driver.sector(sector));
    confirm(sector, std::exchange(under_way[sector], committed));
    if (!outputs.awake) confirm(sector, std::exchange(under_way[sector], {}));
    runtime.advance(25ms);
    for (const auto& gateway : gateways)
      for (const Frame& frame : gateway->frames)
        for (const PlayerStatus& status : frame.players)
          compare(whole[sector], gateway->mirrors[sector], status.location);
  }

  void confirm(SectorRef sector, Confirmations confirmations) {
    if (!confirmations.empty()) outlets[sector]->confirm(std::move(confirmations));
  }

  void compare(const Mirror& expected, const Mirror& got, Location eye) {
    const Atlas& atlas = stage.world->atlas;
    for_cells_around(atlas, eye, atlas.maps[eye.map].view_m * view_hysteresis, [&](CellKey cell) {
      ASSERT_EQ(got.bodies_in(cell).size(), expected.bodies_in(cell).size());
      for (const MirroredBody* body : expected.bodies_in(cell)) {
        const MirroredBody* copy = got.find(body->appearance.id);
        ASSERT_TRUE(copy && copy->appearance == body->appearance && copy->cell == cell &&
                    copy->name == body->name && copy->condition->title == body->condition->title);
        ++compared;
      }
    });
  }

  void cut_a_link() {
    std::vector<Wires::Pair> open = wires.pairs;
    std::erase_if(open, [](const Wires::Pair& pair) { return !pair.dialler->receiver; });
    if (!open.empty()) open[random() % open.size()].cut();
  }

  void act(RecordId player) {
    const Body* body = stage.body(player);
    if (!body) return;
    const Atlas& atlas = stage.world->atlas;
    const Location at = body->location;
    const std::vector<PortalRef>& ways = atlas.maps[at.map].portals;
    const PortalRef way = ways[random() % ways.size()];
    if (!body->alive()) {
      stage.send(player, command::Respawn{});
    } else if (glm::distance(at.position, atlas.portals[way].entry) < 1) {
      stage.send(player, command::UsePortal{way});
    } else if (at.position.x < 12) {
      stage.send(player, command::MoveTo{atlas.portals[ways.back()].entry});
    } else if (body->state != BodyState::moving) {
      stage.send(player, command::MoveTo{{static_cast<float>(60 + random() % 170), 0, 12}});
    }
  }

  CapturedLog log;
  std::mt19937 random{static_cast<unsigned>(GetParam())};
  Stage stage{busy_sketch(), static_cast<std::uint64_t>(GetParam())};
  ShardEnd first{*this, stage.world, "first"};
  ShardEnd second{*this, stage.world, "second"};
  std::map<SectorRef, std::unique_ptr<Outlet>> outlets;
  std::map<SectorRef, Confirmations> under_way;
  std::map<SectorRef, Mirror> whole;
  std::vector<std::unique_ptr<GatewayEnd>> gateways;
  int compared = 0;
};

TEST_P(RandomRun, AMirrorEqualsTheWholeWithinViewAndNoReceiptIsMissedWhileLinksBreak) {
  const std::vector<RecordId> players{stage.join("Ada", 3, 18), stage.join("Bo", 100, 12),
                                      stage.join("Cy", 220, 12)};
  stage.run(1);
  // The last shares a process with a shard, whose first frames it has missed.
  for (const RecordId player : players) {
    ShardEnd* own = player == players.back() ? &first : nullptr;
    gateways.push_back(std::make_unique<GatewayEnd>(*this, stage.world, own));
    gateways.back()->router.follow(player);
  }
  for (int turn = 0; turn < 120 && !HasFailure(); ++turn) {
    for (const RecordId player : players) act(player);
    if (random() % 4 == 0) cut_a_link();
    stage.run(0.25);
  }
  stage.run(1);

  EXPECT_GT(compared, 1000);
  EXPECT_GT(wires.pairs.size(), 15);
  EXPECT_GT(stage.stored<PlayerRecord>(players[0]).last_receipt, 2);
  for (std::size_t index = 0; index < players.size(); ++index) {
    std::int64_t highest = 0;
    for (const std::int64_t number : gateways[index]->receipts[players[index]]) {
      ASSERT_LE(number, highest + 1);
      highest = std::max(highest, number);
    }
    EXPECT_EQ(highest, stage.stored<PlayerRecord>(players[index]).last_receipt);
    for (const RecordId player : players)
      EXPECT_TRUE(gateways[index]->rolls[stage.driver.owner_of(player)].contains(player));
  }
  // A gateway is spared what its players cannot see.
  for (auto& [sector, mirror] : gateways[0]->mirrors) EXPECT_FALSE(mirror.find(players[2]));
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomRun, testing::Range(1, 7));

}  // namespace
}  // namespace yonder::test
