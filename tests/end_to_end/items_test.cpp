#include <gmock/gmock.h>

#include <array>
#include <csignal>

#include "tests/live/served.h"
#include "tests/support/database.h"

namespace yonder::test {
namespace {

using client::GameClient;
using client::Picture;

std::int64_t receipts_for(const Picture& picture, const std::string& reason) {
  return std::ranges::count_if(picture.receipts, [&](const v1::Receipt& receipt) {
    return receipt.items_moved().reason() == reason;
  });
}

// Ada and Bo stand together at the start, each with the same purse.
struct Goods : testing::Test {
  Goods() {
    start();
    first_purse = money_held(ada->picture());
  }

  void start() {
    server.emplace(std::vector<std::string>{"--db", database.url()});
    server->when_ready();
    enter(ada, "Ada");
    enter(bo, "Bo");
  }
  void enter(std::optional<GameClient>& player, const std::string& name) const {
    player.emplace(server->game, name);
    wait_for(*player, "a purse",
             [](const Picture& now) { return now.in_sector() && money_held(now) > 0; });
  }

  // Ada offers 5 and Bo 2, and Ada accepts. Returns the revision.
  std::int64_t bargain() {
    const std::uint32_t coin = money_id(ada->picture());
    must(*ada, client::propose_trade(bo->picture().welcome.character_id()));
    must(*bo, client::propose_trade(ada->picture().welcome.character_id()));
    must(*ada, client::offer_in_trade({{coin, 5}}));
    must(*bo, client::offer_in_trade({{coin, 2}}));
    const std::int64_t revision = bo->picture().trade.revision();
    must(*ada, client::accept_trade(revision));
    return revision;
  }

  void expect_a_clean_audit() const {
    EXPECT_EQ(server->ctl({"audit"})["violations"], nlohmann::json::array());
  }

  TestDatabase database;
  std::optional<Served> server;
  std::optional<GameClient> ada;
  std::optional<GameClient> bo;
  std::int64_t first_purse = 0;
};

TEST_F(Goods, OfTwoPlayersGrabbingOneItemOneGetsIt) {
  const std::uint32_t coin = money_id(ada->picture());
  must(*ada, client::drop(coin, 1));
  open_nearest(*ada, v1::CONTAINER_SORT_PILE);
  const std::uint64_t pile = open_nearest(*bo, v1::CONTAINER_SORT_PILE).container_id();

  const v1::Command grab = client::at_tick(bo->picture().tick + 8, client::take(pile, coin, 1));
  const std::uint64_t adas = ada->send(grab);
  const bool bo_won = bo->ask(grab) == v1::REFUSAL_REASON_UNSPECIFIED;
  wait_for(*ada, "an answer", [&](const Picture& now) { return now.last_sequence >= adas; });
  EXPECT_EQ(ada->picture().refusal(adas) != nullptr, bo_won);

  wait_for(bo_won ? *bo : *ada, "a receipt",
           [](const Picture& now) { return receipts_for(now, "take") == 1; });
  enter(ada, "Ada");
  enter(bo, "Bo");
  EXPECT_EQ(money_held(bo->picture()), first_purse + (bo_won ? 1 : 0));
  EXPECT_EQ(money_held(ada->picture()), first_purse - (bo_won ? 1 : 0));
  expect_a_clean_audit();
}

TEST_F(Goods, ATradeCutByADisconnectMovesNothing) {
  const std::int64_t revision = bargain();
  ada.reset();
  wait_for(*bo, "the trade to end",
           [](const Picture& now) { return now.trade.stage() == v1::TRADE_STAGE_CANCELLED; });
  EXPECT_EQ(bo->ask(client::accept_trade(revision)), v1::REFUSAL_REASON_NO_TRADE);
  enter(ada, "Ada");
  EXPECT_EQ(money_held(ada->picture()), first_purse);
  EXPECT_EQ(money_held(bo->picture()), first_purse);
  expect_a_clean_audit();
}

enum class Cut : std::uint8_t { half_accepted, uncommitted, receipted };

struct CutTrade : Goods, testing::WithParamInterface<Cut> {};

TEST_P(CutTrade, ASigkillLeavesBothSidesOrNeither) {
  const std::int64_t revision = bargain();
  // While this lock is held, no commit that moves an item can finish.
  std::optional<sql::Connection> blocker;
  if (GetParam() == Cut::uncommitted)
    blocker.emplace(database.url()).run_script("BEGIN; LOCK TABLE transfers");
  if (GetParam() != Cut::half_accepted) must(*bo, client::accept_trade(revision));
  if (GetParam() == Cut::receipted)
    wait_for(*bo, "a receipt", [](const Picture& now) { return receipts_for(now, "trade") == 1; });
  server->process.signal(SIGKILL);
  server->process.wait();
  EXPECT_EQ(receipts_for(bo->picture(), "trade"), GetParam() == Cut::receipted ? 1 : 0);
  blocker.reset();

  start();
  // A commit that had reached the database may have finished without its sender.
  const std::int64_t traded = receipts_for(bo->picture(), "trade");
  if (GetParam() != Cut::uncommitted) {
    EXPECT_EQ(traded, GetParam() == Cut::receipted ? 1 : 0);
  }
  EXPECT_EQ(receipts_for(ada->picture(), "trade"), traded);
  EXPECT_EQ(money_held(ada->picture()), first_purse - 3 * traded);
  EXPECT_EQ(money_held(bo->picture()), first_purse + 3 * traded);
  expect_a_clean_audit();
}

constexpr std::array cut_names{"HalfAccepted", "Uncommitted", "Receipted"};
INSTANTIATE_TEST_SUITE_P(Goods, CutTrade,
                         testing::Values(Cut::half_accepted, Cut::uncommitted, Cut::receipted),
                         [](const auto& test) { return cut_names.at(test.index); });

TEST_F(Goods, APurchaseSentAgainAcrossAGateIsMadeOnce) {
  const v1::Contents shop = open_nearest(*ada, v1::CONTAINER_SORT_SHOP);
  const auto ware = std::ranges::find_if(shop.wares(), [&](const v1::Ware& it) {
    return it.has_sells_for() && it.stack().count() > 1 &&
           2 * it.sells_for().amount() < first_purse;
  });
  ASSERT_NE(ware, shop.wares().end());
  const std::uint32_t item = ware->stack().item_id();
  const std::int64_t held = ada->picture().count_of(item);
  const v1::Command purchase = client::with_id(7, client::buy(shop.container_id(), item, 1));

  must(*ada, purchase);
  pass_portal_to(*ada, "wilds");
  EXPECT_EQ(ada->ask(purchase), v1::REFUSAL_REASON_REPEATED);
  pass_portal_to(*ada, "town");
  enter(ada, "Ada");
  open_nearest(*ada, v1::CONTAINER_SORT_SHOP);
  EXPECT_EQ(ada->ask(purchase), v1::REFUSAL_REASON_REPEATED);

  const Picture after = ada->picture();
  EXPECT_EQ(after.sheet.last_command_id(), 7);
  EXPECT_EQ(std::ranges::count(after.receipts, 7, &v1::Receipt::command_id), 1);
  EXPECT_EQ(after.count_of(item), held + 1);
  EXPECT_EQ(money_held(after), first_purse - ware->sells_for().amount());
  expect_a_clean_audit();
}

}  // namespace
}  // namespace yonder::test
