// The real program on worlds/belt.
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "tests/live/served.h"

namespace yonder::test {
namespace {

using client::GameClient;
using client::Picture;
using nlohmann::json;

std::filesystem::path belt() {
  return source_dir() / "worlds/belt";
}

TEST(Flight, OthersSeeAPilotClimbAndDiveAndACrimeOutlastsASigkill) {
  const ScratchDir data;
  {
    Served server({"--data", data.path()}, belt());
    GameClient ada(server.when_ready().game, "Ada");
    GameClient bea(server.game, "Bea");
    wait_in_sector(ada);
    wait_in_sector(bea);
    EXPECT_TRUE(ada.picture().map.open_space());
    const std::uint64_t id = ada.picture().welcome.character_id();
    const auto bea_sees = [&](const char* what, auto holds) {
      wait_for(bea, what,
               [&](const Picture& now) { return now.entity(id) && holds(*now.entity(id)); });
    };

    must(ada, client::steer({0, 1, 1}));
    bea_sees("a climb",
             [](const v1::Entity& it) { return it.pitch() == 32 && it.y_cm() > 10'000; });
    must(ada, client::move_to({0, -200, 0}));
    bea_sees("a dive", [](const v1::Entity& it) { return it.pitch() < 0 && it.y_cm() == -20'000; });
    must(ada, client::steer({1, 0, 0}));
    bea_sees("level flight",
             [](const v1::Entity& it) { return it.pitch() == 0 && it.heading() == 64; });

    attack(ada, "trader",
           [](const Picture& now) { return now.own.condition().wanted_until_ms() > 0; });
    bea_sees("the crime",
             [](const v1::Entity& it) { return it.condition().wanted_until_ms() > 0; });
    // Its receipt comes only once the ticks before it are committed.
    const std::uint32_t item = ada.picture().sheet.items(0).item_id();
    const std::int64_t held = ada.picture().count_of(item);
    must(ada, client::drop(item, 1));
    wait_for(ada, "a commit", [&](const Picture& now) { return now.count_of(item) < held; });
    server.process.signal(SIGKILL);
  }
  Served server({"--data", data.path()}, belt());
  GameClient ada(server.when_ready().game, "Ada");
  wait_in_sector(ada);
  const Picture now = ada.picture();
  EXPECT_GT(now.own.condition().wanted_until_ms(), now.time_ms);
}

TEST(Flight, TheBeltKeepsItsPeopleThroughAMonthOfFighting) {
  const Finished finished = run_yonder({"simulate", belt(), "--days", "30", "--json"});
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(finished.err, "");
  const json month = json::parse(finished.out);
  EXPECT_EQ(month.at("violations"), json::array());
  EXPECT_GE(month.at("population_end").get<double>(),
            month.at("population_start").get<double>() * 0.85);
  EXPECT_GT(month.at("deaths_by_cause").value("pirate", 0), 0);
}

}  // namespace
}  // namespace yonder::test
