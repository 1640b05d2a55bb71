// Real sectors on two shards, whose commits are confirmed a tick late, and links that break.
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <random>

#include "server/gateway/view.h"
#include "server/link/interest.h"
#include "tests/server/link/captured_log.h"
#include "tests/server/link/rig.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;

static_assert(link::interest_reach > view_hysteresis);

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
