// Scenarios in a real server, as operators meet them.
#include <csignal>

#include "tests/live/served.h"
#include "tests/sim/scenario/theatre.h"
#include "tests/support/database.h"

namespace yonder::test {
namespace {

using nlohmann::json;

TEST(ServedScenarios, AnOperatorAttachesOneAndReadsItsCountsAfterSigkill) {
  const ScratchDir folder;
  Bill{R"(function on.damaged(self, e)
            self:claim(e.attacker)
            tell(self, self:take_turn(e.attacker))
          end)",
       "{limit: {cooldown: 1h}}",
       {}}
      .sketch()
      .add(spawn("dummy", {12, 12}))
      .write(folder);
  const TestDatabase database;
  const auto strike_until_told = [](const Served& served, const std::string& text) {
    client::GameClient ada(served.game, "Ada");
    wait_in_sector(ada);
    attack(ada, "dummy", [](const client::Picture& now) { return !now.lines.empty(); });
    wait_for(ada, text,
             [&](const client::Picture& now) { return now.lines.front().text() == text; });
  };
  const auto listed = [](const Served& served) {
    return served.ctl({"scenarios", "--scenario", "test"}).at("scenarios");
  };
  std::string dummy;
  {
    Served first({"--db", database.url()}, folder.path());
    first.when_ready();
    dummy = database.value("SELECT id FROM monsters");
    const Finished misspelt = first.try_ctl({"attach", dummy, "tset"});
    EXPECT_EQ(misspelt.status, 1);
    EXPECT_THAT(misspelt.err, HasSubstr("there is no scenario 'tset'"));
    first.ctl({"attach", dummy, "test"});
    strike_until_told(first, "true");
    ASSERT_TRUE(eventually([&] { return !listed(first).empty(); }));
    first.process.signal(SIGKILL);
    first.process.wait();
  }
  Served second({"--db", database.url()}, folder.path());
  strike_until_told(second.when_ready(), "false cooldown");
  ASSERT_TRUE(eventually([&] { return listed(second).at(0).at("counts").contains("cooldown"); }));
  const json scenario = listed(second).at(0);
  EXPECT_EQ(scenario.at("sector"), "near");
  EXPECT_EQ(scenario.at("counts").at("turn").at("count"), 1);
  EXPECT_THAT(scenario.at("counts").at("cooldown").at("last").get<std::string>(),
              HasSubstr("about Ada"));
  EXPECT_EQ(scenario.at("claims").at(0).at("claimants"), json::array({dummy}));
  EXPECT_EQ(scenario.at("cooldowns").at(0).at("subject"),
            scenario.at("claims").at(0).at("subject"));

  second.ctl({"detach", dummy, "test"});
  EXPECT_TRUE(eventually([&] { return listed(second).at(0).at("claims").empty(); }));
}

}  // namespace
}  // namespace yonder::test
