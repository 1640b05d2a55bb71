// docs/chaos.md says how to run a longer form of this.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>

#include "tests/chaos/reckoning.h"
#include "tests/chaos/saboteur.h"
#include "tests/live/background_bots.h"
#include "tests/live/ring.h"

namespace yonder::test {
namespace {

using client::Picture;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

std::string setting(const char* variable, const std::string& usually) {
  const char* given = std::getenv(variable);
  return given ? given : usually;
}

int count_setting(const char* variable, int usually) {
  const std::string text = setting(variable, std::to_string(usually));
  const bool digits = std::ranges::all_of(text, [](char it) { return it >= '0' && it <= '9'; });
  insist(digits && !text.empty() && text.size() < 10,
         fmt::format("{} is '{}', and must be a number of up to nine digits", variable, text));
  return std::stoi(text);
}

void print_faults(const std::map<Fault, FaultFigures>& figures) {
  fmt::print("{:<36} {:>5} {:>5}  recovery, in ms: median, longest\n", "", "count", "alone");
  for (auto [fault, of_fault] : figures) {
    auto& times = of_fault.recoveries;
    std::ranges::sort(times);
    fmt::print("{:<36} {:>5} {:>5}", name_of(fault), of_fault.count, times.size());
    if (!times.empty())
      fmt::print(" {:>6} {:>6}", times[times.size() / 2].count(), times.back().count());
    fmt::print("\n");
  }
}

std::map<std::string, std::int64_t> count_receipts(const Testimonies& told) {
  std::map<std::string, std::int64_t> counts;
  for (const auto& [id, testimony] : told) {
    for (const v1::Receipt& receipt : testimony.receipts) {
      ++counts["all"];
      ++counts[v1::Receipt::descriptor()->FindFieldByNumber(receipt.event_case())->name()];
    }
  }
  return counts;
}

// Bots, and all that they are told.
struct Witnesses {
  explicit Witnesses(bots::SwarmPlan plan) : count(plan.count), swarm(listening(std::move(plan))) {}

  bots::SwarmPlan listening(bots::SwarmPlan plan) {
    plan.on_receipt = [this](const v1::Welcome& welcome, const v1::Receipt& receipt) {
      Testimony& testimony = told[welcome.character_id()];
      if (testimony.receipts.empty()) testimony.welcome = welcome;
      testimony.receipts.push_back(receipt);
    };
    return plan;
  }

  Testimonies leave(std::string_view who) {
    const bots::Tally tally = swarm.leave();
    fmt::print(
        "{} bots that {}: {} resumes, {} commands and {} receipts sent again, {} dropped, "
        "{} ms at the longest unable to act\n",
        tally.connected, who, tally.resumed, tally.commands_resent, tally.receipts_repeated,
        tally.dropped, tally.longest_stall.count());
    EXPECT_THAT(tally.failures, IsEmpty());
    EXPECT_EQ(tally.connected, count);
    EXPECT_EQ(tally.receipts_missed, 0);
    EXPECT_EQ(tally.receipts_doubled, 0);
    return told;
  }

  std::int64_t count;
  Testimonies told;
  BackgroundBots swarm;
};

struct Chaos : testing::Test {
  void TearDown() override {
    if (const std::string file = setting("CHAOS_LOGS", ""); !file.empty())
      std::ofstream(file) << cluster.logs();
    else if (HasFailure())
      fmt::print(stderr, "{}", cluster.logs());
  }

  Ring ring{{.sectors = 6, .wild = true}};
  LiveCluster cluster{setting("CHAOS_WORLD", ring.path())};
};

TEST_F(Chaos, NoReceiptIsMissedDoubledOrUntrue) {
  const std::uint64_t seed = count_setting("CHAOS_SEED", 1);
  const int faults = count_setting("CHAOS_FAULTS", 10);
  const int count = count_setting("CHAOS_BOTS", 18);
  Saboteur saboteur(cluster, seed);
  const std::vector<std::string> gateways = saboteur.gateways();
  Witnesses players({.gateways = gateways, .count = count - count / 3, .seed = seed});
  Witnesses travellers(
      {.gateways = gateways, .count = count / 3, .seed = seed + 1, .cross_gates = true});
  cluster.await_sql("SELECT count(*) = $1 FROM players WHERE online", {count});
  saboteur.inflict(faults);
  print_faults(saboteur.figures());
  Testimonies told = travellers.leave("only cross gates");
  told.merge(players.leave("do all that players do"));
  cluster.await_sql("SELECT count(*) = 0 FROM players WHERE online OR arriving");

  const StoredPlayers stored = read_players(cluster.url());
  fetch_unread(gateways[0], stored, told);
  const std::vector<std::string> wrong = discrepancies(told, stored);
  const nlohmann::json violations = cluster["g"].ctl({"audit"}).at("violations");
  std::map<std::string, std::int64_t> receipts = count_receipts(told);
  fmt::print("receipts compared: {}\n", nlohmann::json(receipts).dump());
  fmt::print("{} discrepancies, {} violations in the audit\n", wrong.size(), violations.size());

  EXPECT_THAT(wrong, IsEmpty());
  EXPECT_EQ(violations, nlohmann::json::array());
  EXPECT_EQ(cluster.value("SELECT count(*) FROM mail WHERE parked IS NOT NULL"), "0");
  EXPECT_EQ(cluster.value("SELECT sum(strikes) FROM sectors"), "0") << "no sector has broken";
  for (const char* sort : {"killed", "crossed", "items_moved"}) {
    EXPECT_GT(receipts[sort], 0) << "there was no such receipt to compare: " << sort;
  }
}

v1::Receipt& first_of(v1::Receipt::EventCase event, std::vector<v1::Receipt>& receipts) {
  const auto found = std::ranges::find(receipts, event, &v1::Receipt::event_case);
  insist(found != receipts.end(), "there is no such receipt");
  return *found;
}

TEST(Reckoning, FindsEveryReceiptThatIsMissedDoubledOrUntrue) {
  const Ring ring({.sectors = 2});
  LiveCluster cluster(ring.path());
  Served& server = cluster.start("all", "a").when_ready();
  client::GameClient ada(server.game, "Ada", "ann");
  wait_in_sector(ada);
  attack(ada, "rat", [](const Picture& now) { return now.sheet.experience() > 0; });
  const std::uint64_t id = ada.picture().welcome.character_id();
  server.ctl({"kill", std::to_string(id), "--cause", "a fall"});
  const StoredPlayers stored = read_players(cluster.url());
  Testimonies told;
  fetch_unread(server.game, stored, told);
  ASSERT_THAT(discrepancies(told, stored), IsEmpty());

  using Receipts = std::vector<v1::Receipt>;
  const auto expect_found = [&](const char* sentence, const std::function<void(Receipts&)>& harm) {
    Testimonies harmed = told;
    harm(harmed.at(id).receipts);
    EXPECT_THAT(discrepancies(harmed, stored), Contains(HasSubstr(sentence)));
  };
  expect_found("receipt 1: 0 by the receipts, 1", [](Receipts& all) { all.erase(all.begin()); });
  expect_found("receipt 1: 2 by the receipts, 1", [](Receipts& all) { all.push_back(all[0]); });
  expect_found("receipt 99: 1 by the receipts, 0",
               [](Receipts& all) { all.emplace_back().set_number(99); });
  expect_found("in death 7 at", [](Receipts& all) {
    first_of(v1::Receipt::kKilled, all).mutable_killed()->set_death_id(7);
  });
  expect_found("of old age", [](Receipts& all) {
    first_of(v1::Receipt::kDied, all).mutable_died()->set_cause("old age");
  });
  expect_found("experience", [](Receipts& all) {
    first_of(v1::Receipt::kExperienceChanged, all).mutable_experience_changed()->set_change(1);
  });
  expect_found("by outfit", [](Receipts& all) {
    first_of(v1::Receipt::kItemsMoved, all).mutable_items_moved()->mutable_gained(0)->set_count(99);
  });

  server.process.signal(SIGKILL);
  server.process.wait();
  const auto expect_found_after = [&](const char* statement, const char* sentence) {
    cluster.query(statement);
    EXPECT_THAT(discrepancies(told, read_players(cluster.url())), Contains(HasSubstr(sentence)));
  };
  expect_found_after("DELETE FROM deaths WHERE killer IS NOT NULL", "killed");
  expect_found_after("DELETE FROM transfers WHERE reason = 'death'", "lost coin by death");
  expect_found_after("UPDATE players SET items = '[]'", "holds potion: 3 by the receipts, 0");
}

}  // namespace
}  // namespace yonder::test
