// Changing the content of real processes, and pausing, stepping and recording their sectors.

#include <csignal>
#include <fstream>
#include <regex>

#include "tests/end_to_end/cluster_fixture.h"
#include "tests/live/background_bots.h"
#include "tests/stage/sketch.h"
#include "tools/client/account_client.h"

namespace yonder::test {
namespace {

namespace fs = std::filesystem;
using client::GameClient;
using client::Picture;
using nlohmann::json;
using testing::HasSubstr;

void edit(const fs::path& file, const std::string& from, const std::string& to) {
  std::string text = read_file(file);
  insist(text.find(from) != std::string::npos, "the file lacks " + from);
  std::ofstream(file) << text.replace(text.find(from), from.size(), to);
}

// The file keeps its size and its time, so that --dev does not reload by itself.
void edit_unnoticed(const fs::path& file, const std::string& from, const std::string& to) {
  const fs::path draft = file.string() + ".draft";
  fs::copy_file(file, draft);
  edit(draft, from, to);
  fs::last_write_time(draft, fs::last_write_time(file));
  fs::rename(draft, file);
}

struct Reload : testing::Test {
  void TearDown() override {
    if (HasFailure()) std::fputs(cluster.logs().c_str(), stderr);
  }

  // One process, with Ada fighting a post that never falls.
  std::string start_a_fight() {
    Sketch()
        .append("graphs/fidget.yaml", "root: {sequence: [{wait: 0.5s}, {wait: 0.5s}]}")
        .append("kinds.yaml", "post: {health: 9000, graph: fidget}")
        .add(spawn("post", {15, 12}, 1, "1h"))
        .write(folder);
    cluster.start("all", "g").when_ready();
    ada.emplace(cluster["g"].game, "Ada");
    wait_in_sector(*ada);
    return std::to_string(
        attack(*ada, "post", [](const Picture& now) { return now.own.in_combat(); }));
  }

  json ctl(std::vector<std::string> arguments) { return cluster["g"].ctl(std::move(arguments)); }
  std::string refusal_of(std::vector<std::string> arguments) {
    const Finished finished = cluster["g"].try_ctl(std::move(arguments));
    EXPECT_NE(finished.status, 0) << finished.out;
    return finished.err;
  }

  ScratchDir folder;
  LiveCluster cluster{folder.path()};
  std::optional<GameClient> ada;
};

TEST_F(Reload, AHundredBotsPlayOnThroughItAndAFaultyOneChangesNothing) {
  fs::copy(source_dir() / "worlds/vale", folder.path(), fs::copy_options::recursive);
  const fs::path kinds = folder.path() / "kinds.yaml";
  cluster.start_all({"a", "b"}, {"g", "h"});
  std::atomic<int> receipts = 0;
  BackgroundBots bots({.gateways = {cluster["g"].game, cluster["h"].game},
                       .count = 100,
                       .on_receipt = [&](const auto&, const auto&) { ++receipts; }});
  const auto let_them_play = [&] {
    await("receipts", [&, enough = receipts + 30] { return receipts >= enough; });
  };
  cluster.await_sql("SELECT count(*) = 100 FROM players WHERE online");

  const json before = ctl({"content"})["fingerprint"];
  edit_unnoticed(kinds, "[strike, bolt]", "[strike, blot]");
  EXPECT_THAT(refusal_of({"reload"}),
              testing::ContainsRegex("nothing was changed.*kinds.yaml:[0-9]+.*blot"));
  EXPECT_EQ(ctl({"content"})["last_reload"]["errors"].size(), 1U);
  edit_unnoticed(kinds, "[strike, blot]", "[strike, bolt]");
  EXPECT_EQ(ctl({"reload"})["report"]["result"], "unchanged");
  EXPECT_EQ(cluster.value("SELECT max(number) FROM generations"), "1");

  for (int round = 0; round < 3; ++round) {
    edit_unnoticed(kinds, "health: 15" + std::to_string(round),
                   "health: 15" + std::to_string(round + 1));
    const json reloaded = cluster[round == 1 ? "a" : "g"].ctl({"reload"});
    EXPECT_EQ(reloaded["report"]["result"], "adopted");
    EXPECT_EQ(reloaded["report"]["processes"], 4);
    EXPECT_EQ(cluster.value("SELECT min(generation) FROM sectors"), std::to_string(round + 2));
    let_them_play();
  }
  const json gateways = ctl({"gateways"})["gateways"];
  EXPECT_NE(gateways.at(0)["fingerprint"], before);
  EXPECT_EQ(gateways.at(1)["players"], 50);

  bots::Tally tally = bots.leave();
  EXPECT_EQ(tally.connected, 100);
  EXPECT_EQ(tally.reloads, 300);
  EXPECT_EQ(tally.dropped + tally.resumed, 0);
  EXPECT_EQ(tally.receipts_missed + tally.receipts_doubled, 0);
  EXPECT_EQ(tally.refusals["sector_lost"], 0);
  EXPECT_EQ(ctl({"audit"})["violations"], json::array());
}

TEST_F(Reload, ASavedFileReachesAMonsterInTheMiddleOfItsFight) {
  const std::string post = start_a_fight();
  const auto full_health = [&](const Picture& now) {
    const v1::Entity* entity = now.entity(std::stoull(post));
    return entity ? entity->condition().full_health() : 0;
  };
  ASSERT_EQ(full_health(ada->picture()), 9000);

  edit(folder.path() / "kinds.yaml", "health: 9000", "health: lots");
  await("the error", [&] { return cluster["g"].has_logged("not reloaded"); });
  edit(folder.path() / "kinds.yaml", "health: lots", "health: 12000");
  wait_for(*ada, "the new health", [&](const Picture& now) { return full_health(now) == 12000; });
  EXPECT_TRUE(ada->picture().own.in_combat());
}

TEST_F(Reload, WhatNamesSomethingRemovedIsKeptReportedAndComesBack) {
  Sketch with_inn;
  with_inn.add_inn(2).write(folder);
  cluster.start("all", "g").when_ready();
  const std::string ann = ctl({"roles", "--role", "innkeeper"})["roles"][0]["holders"][0];
  EXPECT_EQ(ctl({"leftovers"})["leftovers"], json::array());

  for (const char* file : {"roles.yaml", "people.csv", "schedules.csv"})
    fs::remove(folder.path() / file);
  const std::string reported = ctl({"reload"})["leftovers"].dump();
  EXPECT_THAT(reported, HasSubstr("innkeeper"));
  EXPECT_THAT(reported, HasSubstr(ann));
  EXPECT_THAT(refusal_of({"break", ann, "any"}), HasSubstr("kept, and not run"));

  with_inn.write(folder);
  EXPECT_EQ(ctl({"reload"})["leftovers"], json::array());
  EXPECT_EQ(ctl({"roles", "--role", "innkeeper"})["roles"][0]["holders"][0], ann);
  ctl({"kill", ann, "--cause", "a test"});
}

TEST_F(Reload, APlayerHasTheirKindBackAndAPostPassesOverAnHeirWhoIsNotRun) {
  fs::copy(source_dir() / "worlds/vale", folder.path(), fs::copy_options::recursive);
  const auto rename = [&](const std::string& from, const std::string& to) {
    const std::regex word("\\b" + from + "\\b");
    for (const fs::path& file : fs::directory_iterator(folder.path())) {
      if (!fs::is_regular_file(file)) continue;
      const std::string text = std::regex_replace(read_file(file), word, to);
      std::ofstream(file) << text;
    }
  };
  cluster.start("all", "g").when_ready();
  client::AccountClient(cluster["g"].game).create({.name = "Ada", .kind = "knight"});
  ada.emplace(cluster["g"].game, "Ada");
  wait_in_sector(*ada);
  ctl({"start-event", "dragon_over_saltmere"});
  EXPECT_EQ(ctl({"leftovers"})["leftovers"], json::array());

  // The heir has this role, so he is not run once it is gone.
  rename("knight", "paladin");
  rename("potboy", "tapster");
  EXPECT_THAT(ctl({"reload"})["leftovers"].dump(), HasSubstr("players' kind 'knight'"));
  cluster.await_sql("SELECT kind = 'adventurer' FROM players");
  ctl({"kill", ctl({"roles", "--role", "innkeeper"})["roles"][0]["holders"][0], "--cause", "age"});
  cluster.await_sql("SELECT setbacks::text LIKE '%not run%' FROM posts WHERE role = 'innkeeper'");

  rename("paladin", "knight");
  ctl({"reload"});
  cluster.await_sql("SELECT kind = 'knight' AND custom = '[]' FROM players");
}

TEST_F(Reload, ASectorIsPausedSteppedAndStoppedAtABreakpoint) {
  const std::string post = start_a_fight();
  EXPECT_THAT(refusal_of({"step", "near"}), HasSubstr("not paused"));
  EXPECT_THAT(refusal_of({"pause", "naer"}), HasSubstr("did you mean 'near'?"));
  const std::int64_t tick = ctl({"pause", "near"})["tick"];
  wait_for(*ada, "the pause",
           [](const Picture& now) { return now.presence == v1::PRESENCE_SECTOR_PAUSED; });
  EXPECT_EQ(ctl({"step", "near", "--ticks", "7"})["tick"], tick + 7);
  EXPECT_EQ(ctl({"debug", "near"})["tick"], tick + 7);
  EXPECT_EQ(ctl({"resume", "near"})["hold"], nullptr);
  wait_in_sector(*ada);

  EXPECT_THAT(refusal_of({"break", post, "nowhere"}), HasSubstr("node"));
  const std::string node = "sequence/1/wait";
  ctl({"break", post, node});
  await("the breakpoint", [&] { return !ctl({"debug", "near"})["hold"].is_null(); });
  EXPECT_EQ(ctl({"debug", "near"})["hold"]["hit"]["node"], node);
  EXPECT_EQ(ctl({"unbreak", "near"})["breakpoints"], json::array());
  ctl({"resume", "near"});
  wait_in_sector(*ada);
}

TEST_F(Reload, ARecordingBegunFromAnotherNodeReplays) {
  const ScratchDir recordings;
  Sketch().add(spawn("boar", {15, 12}, 1, "1h")).write(folder);
  cluster.start("shard", "a", {"--recordings", recordings.path()}).when_ready();
  cluster.start("gateway", "g").when_ready();
  ada.emplace(cluster["g"].game, "Ada");
  wait_in_sector(*ada);

  EXPECT_THAT(refusal_of({"record", "near", "../up"}), HasSubstr("letters, digits"));
  EXPECT_THAT(refusal_of({"stop-recording", "near"}), HasSubstr("no recording"));
  ctl({"record", "near", "first"});
  EXPECT_THAT(refusal_of({"record", "near", "second"}), HasSubstr("already"));
  wait_to_act(*ada);
  attack(*ada, "boar", [](const Picture& now) { return now.own.in_combat(); });
  const std::string file = ctl({"stop-recording", "near"})["path"];
  EXPECT_THAT(refusal_of({"record", "near", "first"}), HasSubstr("File exists"));

  const Finished replayed = run_yonder({"replay", file, "--json"});
  EXPECT_EQ(replayed.status, 0) << replayed.err;
  EXPECT_EQ(json::parse(replayed.out)["complete"], true);
  EXPECT_THAT(read_file(file), HasSubstr("use_skill"));

  cluster["a"].process.signal(SIGKILL);
  EXPECT_THAT(refusal_of({"debug", "near"}), HasSubstr("the sector near cannot be asked"));
}

}  // namespace
}  // namespace yonder::test
