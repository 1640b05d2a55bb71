// SocietyService and EditorService through `yonder ctl`, asked of a gateway, which runs no sector.
#include <cstdio>
#include <iterator>

#include "tests/live/live_cluster.h"
#include "tests/sim/scenario/theatre.h"
#include "tests/sim/society/village.h"
#include "tests/support/database.h"

namespace yonder::test {
namespace {

using nlohmann::json;
using Arguments = std::vector<std::string>;

constexpr std::int64_t hour_ms = game_hour.ms;

// Each row lasts all day, or begins at an hour that no test lives to see.
Sketch small_hamlet() {
  return village(R"(# The village's roles
keeper: {home: near, title: Keeper, workplace: inn, heirs: [kid], pool: swords}
hand: {home: near, on_shift: 1, workplace: inn}  # one a day
folk: {})",
                 "ann,villager,inn,\"keeper,folk\"\nkid,child,cottage,folk\nhal,villager,cottage,"
                 "hand\nida,villager,cottage,hand",
                 "kind: drifter, size: 3, refill: 1 game minute")
      .append("pools.yaml", "swords: {entry: camp, kind: sellsword, size: 0}")
      .append("schedules.csv", R"(role,from,to,shift,place,activity,priority,when
keeper,00:00,,,my.workplace,serve,1,
folk,00:00,,,shrine,chant,2,time.day > 5
folk,20:00,23:00,,camp,,3,
hand,00:00,,on,my.workplace,serve,1,)");
}

std::vector<std::string> column(const json& rows, const std::string& pointer) {
  std::vector<std::string> cells;
  cells.reserve(rows.size());
  for (const json& row : rows) cells.push_back(row.at(json::json_pointer(pointer)));
  return cells;
}

struct ExplainedCluster : testing::Test {
  void start(const Sketch& sketch) {
    sketch.write(folder);
    cluster.start_all({"a", "b"}, {"g"});
    ctl({"pin", "near", "a"});
    ctl({"pin", "beyond", "b"});
  }
  void TearDown() override {
    if (HasFailure()) std::fputs(cluster.logs().c_str(), stderr);
  }

  json ctl(Arguments arguments) { return cluster["g"].ctl(std::move(arguments)); }
  std::string text(Arguments arguments) {
    const Finished finished = cluster["g"].try_ctl(std::move(arguments));
    return finished.out + finished.err;
  }
  std::string id_of(const std::string& name) {
    return cluster.value("SELECT id FROM people WHERE name = $1", {name});
  }
  void start_hamlet() {
    start(small_hamlet());
    await("everybody to answer", [&] { return ctl({"timeline"}).at("people").size() == 7; });
    cluster.await_sql("SELECT count(*) = 7 FROM people");
  }

  ScratchDir folder;
  LiveCluster cluster{folder.path()};
};

TEST_F(ExplainedCluster, SaysWhoIsWhereAndWhy) {
  start_hamlet();
  const json day = ctl({"day", id_of("ann"), "--day", "2"});
  const json& spans = day.at("person").at("spans");
  EXPECT_THAT(column(spans, "/place"), ElementsAre("inn", "camp", "inn"));
  EXPECT_EQ(spans[0].at("from_ms"), 24 * hour_ms);
  EXPECT_EQ(spans[0].at("arrives_ms"), 24 * hour_ms);
  EXPECT_EQ(spans[1].at("line"), 4);
  EXPECT_EQ(spans[1].at("sector"), "beyond");
  EXPECT_GT(spans[1].at("arrives_ms"), 44 * hour_ms);
  EXPECT_THAT(text({"day", id_of("ann")}),
              AllOf(HasSubstr("schedules.csv:4"), HasSubstr("forecast")));

  const json why = ctl({"why-here", id_of("ann")});
  EXPECT_EQ(why.at("attendance"), "there");
  EXPECT_THAT(column(why.at("rows"), "/verdict"),
              ElementsAre("condition_false", "won", "other_hours"));
  EXPECT_EQ(why["rows"][0]["readings"][0], (json{{"term", "time.day"}, {"value", "1"}}));
  EXPECT_THAT(text({"why-here", id_of("ann"), "--at", "6 10:00"}),
              HasSubstr("ann is due at shrine to chant"));

  const json now = ctl({"who-is-at", "inn"}).at("attendees");
  EXPECT_THAT(column(now, "/attendance"), ElementsAre("there", "there"));
  EXPECT_THAT(column(ctl({"who-is-at", "camp", "--at", "1 21:00"}).at("attendees"), "/sector"),
              testing::UnorderedElementsAre("near", "near", "beyond", "beyond", "beyond"));
  const json places =
      ctl({"timeline", "--by-place", "--sector", "beyond", "--role", "folk"}).at("places");
  EXPECT_THAT(column(places, "/place"), ElementsAre("camp"));
  EXPECT_THAT(column(places[0].at("stays"), "/person/name"),
              testing::UnorderedElementsAre("ann", "kid"));

  EXPECT_THAT(text({"who-is-at", "imm"}), HasSubstr("there is no place 'imm'"));
  EXPECT_THAT(text({"timeline", "--page", "x"}), HasSubstr("page token"));
  EXPECT_THAT(text({"day", cluster.value("SELECT id FROM pools")}), HasSubstr("no person's id"));
}

TEST_F(ExplainedCluster, PagesOfAnySizeAddUpToTheWhole) {
  start_hamlet();
  const auto expect_same = [&](const Arguments& command, const std::string& list,
                               const std::string& key) {
    const std::vector<std::string> whole = column(ctl(command).at(list), key);
    EXPECT_GE(whole.size(), 3U);
    for (const char* size : {"1", "2"}) {
      std::vector<std::string> paged;
      for (std::string token; paged.empty() || !token.empty();) {
        Arguments arguments = command;
        arguments.insert(arguments.end(), {"--limit", size});
        if (!token.empty()) arguments.insert(arguments.end(), {"--page", token});
        const json page = ctl(arguments);
        ASSERT_LE(page.at(list).size(), std::stoul(size));
        std::ranges::copy(column(page.at(list), key), std::back_inserter(paged));
        token = page.at("next_page_token");
      }
      EXPECT_EQ(paged, whole) << command[0];
    }
  };
  expect_same({"timeline"}, "people", "/person/id");
  expect_same({"who-is-at", "camp", "--at", "1 21:00"}, "attendees", "/person/id");
  expect_same({"posts"}, "posts", "/id");
  expect_same({"staffing"}, "roles", "/role");
}

TEST_F(ExplainedCluster, FollowsAVacancyToItsPoolAndCountsThePeople) {
  start_hamlet();
  const json hands = ctl({"posts", "--role", "hand"}).at("posts");
  for (int day = 0; day < 7; ++day)
    EXPECT_NE(hands.at(0).at("rota").at(day), hands.at(1).at("rota").at(day));
  EXPECT_EQ(text({"why-empty", "keeper"}), "No post of 'keeper' is vacant.\n");

  ctl({"kill", id_of("ann"), "--cause", "a <b>crate"});
  ctl({"kill", ctl({"pools"})["pools"][0]["members"][0]["person"]["id"], "--cause", "age"});
  await("the queue",
        [&] { return ctl({"why-empty", "keeper"}).at("posts").at(0).at("stage") == "at_pool"; });
  EXPECT_THAT(text({"why-empty", "keeper"}),
              AllOf(HasSubstr("at inn (a <b>crate)"),
                    HasSubstr("kid was asked, and nobody of the kind 'child'"),
                    HasSubstr("the pool 'swords', which has no members")));
  EXPECT_THAT(text({"why-here", id_of("ann")}), HasSubstr("dead"));
  EXPECT_THAT(column(ctl({"posts", "--vacant"}).at("posts"), "/predecessor/name"),
              ElementsAre("ann"));
  EXPECT_THAT(column(ctl({"staffing", "--vacant"}).at("roles"), "/role"), ElementsAre("keeper"));
  EXPECT_EQ(ctl({"staffing", "--role", "folk"})["roles"][0]["holders"], 1);

  await("a newcomer", [&] { return ctl({"pools"})["pools"][0]["newcomers"] == 4; });
  EXPECT_THAT(column(ctl({"pools", "--sector", "beyond"})["pools"][1]["waiting"], "/role"),
              ElementsAre("keeper"));
  const json steps = ctl({"population", "--step-hours", "8"}).at("steps");
  EXPECT_EQ(steps.at(0).at("living"), 7);
  EXPECT_EQ(steps.at(1).at("living"), 6);
  EXPECT_EQ(steps.at(1).at("newcomers"), 1);
  EXPECT_THAT(column(steps.at(1).at("deaths_by_cause"), "/name"),
              testing::UnorderedElementsAre("a <b>crate", "age"));
}

TEST_F(ExplainedCluster, SaysWhyALineWasSuppressed) {
  start(Bill{
      "function on.damaged(self, e) if self:take_turn(e.attacker) then tell(self, 'ow') end end",
      "{limit: {every: 1h, burst: 2, cooldown: 1h}}",
      {12}}
            .sketch());
  client::GameClient ada(cluster["g"].game, "Ada");
  wait_in_sector(ada);
  const std::string clerk = std::to_string(attack(ada, "clerk", [&](const client::Picture&) {
    return !ctl({"why-suppressed", "--line", "report"}).at("rulings").empty();
  }));
  const json ruling =
      ctl({"why-suppressed", "--speaker", clerk, "--sector", "near", "--limit", "1"})
          .at("rulings")
          .at(0);
  EXPECT_EQ(ruling.at("what"), "cooldown");
  EXPECT_EQ(ruling.at("holder").at("id"), clerk);
  EXPECT_THAT(text({"why-suppressed"}), HasSubstr("the cooldown about Ada"));

  ctl({"limit", "test", "--concurrent", "4"});
  const json runs = ctl({"runs", "--sector", "near"}).at("scenarios").at(0);
  EXPECT_EQ(runs.at("turns_left"), 1);
  EXPECT_EQ(runs.at("concurrent"), 4);
  EXPECT_EQ(runs.at("overridden"), true);
  EXPECT_THAT(column(runs.at("carriers"), "/who/id"), ElementsAre(clerk));
  EXPECT_THAT(text({"runs", "--scenario", "test"}), HasSubstr("a turn was taken by clerk"));
}

TEST(ServedEditor, AnEditIsCheckedSavedAndReachesPeople) {
  const ScratchDir folder;
  small_hamlet().write(folder);
  const TestDatabase database;
  Served server({"--db", database.url()}, folder.path());
  server.when_ready();
  const std::filesystem::path file = folder.path() / "schedules.csv";
  const std::string before = read_file(file);
  EXPECT_EQ(server.ctl({"tables"}).at("tables").at(1).at("exists"), false);
  const json table = server.ctl({"table", "schedules_csv"});
  EXPECT_EQ(table.at("rows").at(2).at("cells").at("place"), "camp");
  EXPECT_EQ(table.at("columns").at(0).at("choices"), json::array({"keeper", "hand", "folk"}));

  const auto edit = [&](Arguments more) {
    more.insert(more.begin(), {"edit", "schedules_csv", "change", "--row", "1", "--set"});
    const Finished finished = server.try_ctl(more);
    return std::to_string(finished.status) + finished.out + finished.err;
  };
  EXPECT_THAT(
      edit({"place=shrin"}),
      AllOf(testing::StartsWith("1"), HasSubstr("schedules.csv:2: error: unknown place 'shrin'")));
  EXPECT_THAT(edit({"place=shrine", "--check"}),
              AllOf(testing::StartsWith("0"), HasSubstr("+ keeper,00:00,,,shrine,")));
  EXPECT_THAT(server.try_ctl({"table", "../world.yaml"}).err, HasSubstr("there is no table"));
  EXPECT_THAT(server.try_ctl({"edit", "roles", "delete", "--row", "3"}).out,
              HasSubstr("people.csv:2: error"));
  EXPECT_EQ(read_file(file), before);

  const json saved =
      server.ctl({"edit", "schedules_csv", "change", "--row", "1", "--set", "place=shrine"});
  EXPECT_EQ(read_file(file),
            std::string(before).replace(before.find("my.workplace"), 12, "shrine"));
  EXPECT_THAT(edit({"place=inn", "--if-version", table.at("version")}),
              HasSubstr("has changed since it was read"));
  await("the reload",
        [&] { return server.ctl({"content"}).at("fingerprint") == saved.at("fingerprint"); });
  await("Ann to be sent there",
        [&] { return server.ctl({"who-is-at", "shrine"}).at("attendees").size() == 1; });
}

TEST(ServedEditor, RefusesOutsideDev) {
  const ScratchDir folder;
  small_hamlet().write(folder);
  const ScratchDir keys;
  const TestDatabase database;
  ASSERT_EQ(run_yonder({"token", "init", keys.path()}).status, 0);
  Served server({"--db", database.url(), "--keys", keys.path()}, folder.path());
  server.when_ready();
  for (Arguments command :
       {Arguments{"tables"}, Arguments{"table", "roles"},
        Arguments{"edit", "roles", "add", "--set", "name=x", "--if-version", "0"},
        Arguments{"edit", "roles", "add", "--if-version", "0", "--check"}}) {
    command.insert(command.begin(), {"--keys", keys.path()});
    EXPECT_THAT(server.try_ctl(command).err, HasSubstr("only under --dev"));
  }
}

}  // namespace
}  // namespace yonder::test
