#include <gmock/gmock.h>
#include <grpcpp/client_context.h>
#include <nlohmann/json.hpp>

#include "tests/server/edge/live_edge.h"
#include "tools/client/channel.h"
#include "yonder/v1/admin_service.grpc.pb.h"

namespace yonder::test {
namespace {

using Json = nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;

// The town is taken, and holds a baker and her post.
struct Admin : LiveEdge {
  Admin() {
    const RoleRef baker = world->roles.find("baker");
    const RecordId post = RecordId::from_hash(RecordType::post, 1 << 8);
    const PersonRecord person{.id = edda,
                              .name = "Edda",
                              .location = {street},
                              .health = {10},
                              .appointments = {{post, baker, 1}}};
    const std::vector founding{encode(*world, Record{person}),
                               encode(*world, Record{PostRecord{post, baker, edda, 1}})};
    store.load(lease, founding);
  }

  void commit(Commit changes) {
    changes.lease = lease;
    changes.number = ++commits;
    ASSERT_EQ(store.commit(changes), CommitResult::committed);
  }
  Row death(std::int64_t number, RecordId victim, const std::string& cause) const {
    return encode(*world, Death{.id = RecordId::from_hash(RecordType::death, number << 8),
                                .at = {number},
                                .victim = victim,
                                .victim_name = "Edda",
                                .cause = cause,
                                .location = {street}});
  }
  KillOrder await_order() {
    EXPECT_TRUE(eventually([&] { return !store.read_mail("town", {}, 1).empty(); }));
    return std::get<KillOrder>(decode(*world, store.read_mail("town", {}, 1).at(0)).message);
  }

  std::vector<std::string> ctl_line(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"ctl", "--admin", admin()});
    return arguments;
  }
  Finished ctl(std::vector<std::string> arguments) const {
    return run_yonder(ctl_line(std::move(arguments)));
  }
  Json ctl_json(std::vector<std::string> arguments) const {
    arguments.emplace_back("--json");
    return Json::parse(ctl(std::move(arguments)).out);
  }

  RecordId edda = RecordId::from_hash(RecordType::person, 0xfedcba9876543210);
  std::string edda_text = std::to_string(edda.value);
  Lease lease = database.registry->take(shard.shard, "town", std::nullopt).value();
  std::int64_t commits = 0;
};

TEST_F(Admin, SectorsShowTheirOwnersEpochsAndNearCells) {
  commit({.time = {5}, .near_cells = encode(*world, std::vector<CellKey>{{street}, {cellar}})});
  const Json sectors = Json::parse(ctl({"--json", "sectors"}).out).at("sectors");
  const Json expected = Json::parse(
      R"({"name": "town", "shard": "stagehand", "epoch": 1, "near_cells": 2, "time_ms": 5})");
  for (const auto& entry : expected.items())
    EXPECT_EQ(sectors.at(0).at(entry.key()), entry.value());
  EXPECT_EQ(sectors.at(1).at("shard"), "");
  EXPECT_THAT(ctl({"sectors"}).out, ContainsRegex("town +stagehand +1 .*day 1"));
}

TEST_F(Admin, DeathsComeNewestFirstAPageAtATime) {
  commit({.rows = {death(1, edda, "first"), death(2, monster(1), "'second'; --"),
                   death(3, edda, "third")}});
  const Json page = ctl_json({"deaths", "--limit", "2"});
  EXPECT_EQ(page.at("total"), 3);
  ASSERT_EQ(page.at("deaths").size(), 2);
  EXPECT_EQ(page.at("deaths")[0].at("victim"), edda_text);
  EXPECT_EQ(page.at("deaths")[1].at("cause"), "'second'; --");
  const Json rest = ctl_json({"deaths", "--page", page.at("next_page")});
  EXPECT_EQ(rest.at("deaths").at(0).at("cause"), "first");
  EXPECT_TRUE(rest.at("next_page").is_null());
  EXPECT_EQ(ctl_json({"deaths", "--victim", edda_text}).at("total"), 2);
  EXPECT_THAT(ctl({"deaths", "--limit", "1"}).out, HasSubstr("third\n1 of 3; for the next, add"));
  EXPECT_EQ(ctl({"deaths", "--page", "2"}).status, 2);
}

TEST_F(Admin, EachFlagOfDeathsNarrowsThem) {
  const RecordId ogre = monster(1);
  const Death murder{.id = RecordId::from_hash(RecordType::death, 9 << 8),
                     .at = GameTime{} + game_day + 10 * game_hour,
                     .victim = edda,
                     .victim_name = "Old Edda",
                     .kind = {0},
                     .killer = ogre,
                     .killer_name = "ogre",
                     .cause = "club",
                     .location = {cellar},
                     .roles = {world->roles.find("baker")},
                     .near = true};
  commit({.rows = {encode(*world, murder), death(1, ogre, "old age")}});
  using Flags = std::vector<std::string>;
  const auto causes = [&](Flags flags) {
    flags.insert(flags.begin(), "deaths");
    const Json page = ctl_json(flags);
    std::string found;
    for (const Json& it : page.at("deaths")) found += it.at("cause").get<std::string>();
    return found;
  };
  for (const Flags& flags : std::vector<Flags>{{"--killer", std::to_string(ogre.value)},
                                               {"--killer-name", "ogre"},
                                               {"--name", "Old Edda"},
                                               {"--sort", "person"},
                                               {"--kind", world->kinds.begin()->name},
                                               {"--role", "baker"},
                                               {"--map", "cellar"},
                                               {"--cause", "club"},
                                               {"--near"},
                                               {"--since", "2 10:00"}})
    EXPECT_EQ(causes(flags), "club") << flags.front();
  EXPECT_EQ(causes({"--far"}), "old age");
  EXPECT_EQ(causes({"--before", "day 2 10:00"}), "old age");
  EXPECT_EQ(causes({"--name", "' OR true --"}), "");
  EXPECT_THAT(ctl({"deaths", "--role", "bakr"}).err,
              HasSubstr("no role 'bakr'; did you mean 'baker'?"));
  EXPECT_THAT(ctl({"deaths", "--place", "' OR true --"}).err, HasSubstr("there is no place"));
  EXPECT_EQ(causes({"--role", "baker", "--cause", "gout"}), "");
}

TEST_F(Admin, FiltersThatMakeNoSenseAreWrongUsage) {
  const std::string no_row = std::to_string(RecordId::from_hash(RecordType::death, 1 << 8).value);
  for (const auto& line :
       std::vector<std::vector<std::string>>{{"deaths", "--near", "--far"},
                                             {"deaths", "--sort", "ghost"},
                                             {"deaths", "--since", "0"},
                                             {"deaths", "--since", "3 25:00"},
                                             {"deaths", "--since", "3", "--before", "2"},
                                             {"deaths", "--cause", std::string(201, 'x')},
                                             {"deaths", "--page", no_row},
                                             {"successions", "--page", no_row},
                                             {"successions", "--role", "inkeeper"},
                                             {"successions", "--step", "lottery"}})
    EXPECT_EQ(ctl(line).status, 2) << line.back();
  EXPECT_THAT(ctl({"start-event", "flood"}).err, HasSubstr("there is no event 'flood'"));
}

TEST_F(Admin, SuccessionsComeNewestFirstByRoleStepOrPerson) {
  const auto succession = [&](std::int64_t day, const char* role, RecordId to, const char* step) {
    return encode(*world, Succession{.id = RecordId::from_hash(RecordType::succession, day << 8),
                                     .at = GameTime{} + day * game_day,
                                     .post = RecordId::from_hash(RecordType::post, 1 << 8),
                                     .role = world->roles.find(role),
                                     .predecessor_name = "Wat",
                                     .successor = to,
                                     .successor_name = "Edda",
                                     .step = step});
  };
  commit({.rows = {succession(1, "baker", edda, "kin"), succession(2, "baker", monster(1), "pool"),
                   succession(3, "miller", monster(1), "pool")}});
  const Json page = ctl_json({"successions", "--limit", "2"});
  EXPECT_EQ(page.at("total"), 3);
  EXPECT_EQ(page.at("successions").at(0).at("role"), "miller");
  EXPECT_THAT(ctl({"successions", "--page", page.at("next_page")}).out,
              ContainsRegex("day 2 00:00 +baker +Wat +Edda +kin +day 1 00:00\n1 of 3"));
  EXPECT_EQ(ctl_json({"successions", "--role", "baker"}).at("total"), 2);
  EXPECT_EQ(ctl_json({"successions", "--role", "baker", "--step", "pool"}).at("total"), 1);
  EXPECT_EQ(ctl_json({"successions", "--person", edda_text}).at("total"), 1);
}

TEST_F(Admin, RolesShowTheirHoldersAndAMisspeltOneGetsASuggestion) {
  const Json roles = ctl_json({"roles"}).at("roles");
  EXPECT_EQ(roles.at(0).at("holders"), Json::array({edda_text}));
  EXPECT_EQ(roles.at(1).at("role"), "miller");
  EXPECT_EQ(ctl_json({"roles", "--role", "miller"}).at("roles").size(), 1);
  EXPECT_THAT(ctl({"roles"}).out, ContainsRegex("baker +" + edda_text + " +Edda"));
  const Finished misspelt = ctl({"roles", "--role", "bakr"});
  EXPECT_EQ(misspelt.status, 1);
  EXPECT_THAT(misspelt.err, HasSubstr("there is no role 'bakr'; did you mean 'baker'?"));
}

TEST_F(Admin, AVacantPostShowsSinceWhenAndWhoIsOnTheWay) {
  const PostRecord post{.id = RecordId::from_hash(RecordType::post, 2 << 8),
                        .role = world->roles.find("miller"),
                        .successor = edda,
                        .predecessor_name = "Wat",
                        .vacant_since = GameTime{} + 26 * game_hour};
  commit({.rows = {encode(*world, Record{post})}});
  EXPECT_THAT(ctl({"roles"}).out, HasSubstr("(vacant since day 2 02:00; Edda is on the way)"));
  const Json miller = ctl_json({"roles", "--role", "miller"}).at("roles").at(0);
  EXPECT_EQ(miller.at("vacancies"), 1);
  EXPECT_EQ(miller.at("vacant").at(0).at("predecessor_name"), "Wat");
}

TEST_F(Admin, APlayersItemsAndTheirHistoryAreFoundByNameOrId) {
  const PlayerRecord ann{.id = player_id("ann"),
                         .name = "Ann'; --",
                         .name_key = "ann'; --",
                         .belongings = {{{"cap", 1}, {"coin", 5}}, {"cap"}}};
  commit({.rows = {encode(*world, Record{ann})},
          .transfers = {encode(*world, Transfer{{1}, {}, edda, "coin", 9, "outfit"}),
                        encode(*world, Transfer{{2}, {}, ann.id, "cap", 1, "outfit"}),
                        encode(*world, Transfer{{3}, edda, ann.id, "coin", 9, "trade"}),
                        encode(*world, Transfer{{4}, ann.id, {}, "coin", 4, "toll"})}});
  EXPECT_EQ(ctl({"audit"}).status, 0);

  EXPECT_EQ(ctl({"transfers", "--player", "ANN'; --"}).status, 0);
  EXPECT_EQ(ctl_json({"items", "--player", ann.name}).at("items").dump(),
            R"([{"count":1,"item":"cap","worn":true},{"count":5,"item":"coin","worn":false}])");
  EXPECT_THAT(ctl({"items", std::to_string(ann.id.value)}).out, ContainsRegex("cap +1 +yes"));

  const Json page = ctl_json({"transfers", "--player", ann.name, "--limit", "2"});
  EXPECT_TRUE(page.at("transfers").at(0).at("taker").is_null());
  EXPECT_EQ(page.at("transfers").at(1).at("giver_name"), "Edda");
  const Json rest = ctl_json({"transfers", "--player", ann.name, "--page", page.at("next_page")});
  EXPECT_EQ(rest.at("transfers").at(0).at("item"), "cap");
  EXPECT_TRUE(rest.at("next_page").is_null());
  EXPECT_THAT(ctl({"transfers", edda_text}).out, ContainsRegex("coin +-9 +trade +[0-9]+ +Ann"));

  EXPECT_EQ(ctl_json({"totals", "--item", "coin"}).at("totals").dump(),
            R"([{"held":"5","item":"coin","sinks":{"toll":"4"},"sources":{"outfit":"9"}}])");
  EXPECT_THAT(ctl({"totals"}).out, ContainsRegex("coin +sink +toll +4"));
}

TEST_F(Admin, WrongQuestionsAboutItemsSayWhatIsWrong) {
  EXPECT_THAT(ctl({"items", "--player", "Nobody"}).err, HasSubstr("no character is named"));
  EXPECT_THAT(ctl({"items", "404"}).err, HasSubstr("has the id 404"));
  EXPECT_THAT(ctl({"totals", "--item", "unicorn"}).err, HasSubstr("there is no item 'unicorn'"));
  EXPECT_EQ(ctl({"items"}).status, 2);
  EXPECT_EQ(ctl({"items", edda_text, "--player", "Ann"}).status, 2);
  EXPECT_THAT(ctl({"transfers", edda_text, "--item", "coins"}).err, HasSubstr("no item 'coins'"));
  EXPECT_THAT(ctl({"transfers", "12345"}).err, HasSubstr("has the id 12345"));
  EXPECT_EQ(ctl({"transfers", edda_text, "--page", "x"}).status, 2);
}

TEST_F(Admin, AnAuditFailsOnViolations) {
  EXPECT_EQ(ctl({"audit", "--json"}).out, "{\"violations\":[]}\n");
  EXPECT_EQ(ctl({"audit"}).status, 0);
  postgres.run("UPDATE people SET health = 0");
  const Finished audit = ctl({"audit"});
  EXPECT_EQ(audit.status, 1);
  EXPECT_THAT(audit.out, HasSubstr(edda_text));
}

TEST_F(Admin, KillReturnsOnlyOnceTheActIsCommitted) {
  Process killer(yonder_command(ctl_line({"kill", edda_text, "--cause", "a fall", "--json"})));
  const KillOrder order = await_order();
  EXPECT_EQ(order.cause, "a fall");
  EXPECT_EQ(ctl({"sectors"}).status, 0);
  EXPECT_TRUE(killer.running());
  commit({.rows = {encode(*world, Act{.id = order.act, .done = true, .result = {77}})}});
  EXPECT_EQ(killer.wait(), 0);
  EXPECT_EQ(Json::parse(killer.out()).at("death"), "77");
}

TEST_F(Admin, AKillThatIsRefusedSaysWhy) {
  Process killer(yonder_command(ctl_line({"kill", edda_text, "--cause", "a fall"})));
  commit({.rows = {encode(*world, Act{.id = await_order().act, .refusal = "already dead"})}});
  EXPECT_EQ(killer.wait(), 1);
  EXPECT_EQ(killer.err(), "yonder: already dead\n");
}

TEST_F(Admin, AKillThatIsNotAnsweredStillStands) {
  const Finished killer = ctl({"kill", edda_text, "--cause", "a fall", "--timeout", "10"});
  EXPECT_EQ(killer.status, 1);
  EXPECT_THAT(killer.err, HasSubstr("the order still stands"));
  EXPECT_EQ(await_order().cause, "a fall");
}

TEST_F(Admin, WrongRequestsGetTheirStatusAndSendNoMail) {
  const auto stub = v1::AdminService::NewStub(client::open_channel(admin()));
  const auto kill = [&](std::uint64_t victim, const std::string& cause) {
    v1::KillRequest request;
    request.set_victim_id(victim);
    request.set_cause(cause);
    v1::KillResponse response;
    grpc::ClientContext context;
    return stub->Kill(&context, request, &response).error_code();
  };
  const std::uint64_t post = RecordId::from_hash(RecordType::post, 1 << 8).value;
  for (const std::uint64_t victim : {0UL, monster(1).value, post, ~0UL})
    EXPECT_EQ(kill(victim, "a fall"), grpc::StatusCode::NOT_FOUND) << victim;
  for (const std::string& cause : {std::string(), std::string("a\nb"), std::string(201, 'x')})
    EXPECT_EQ(kill(edda.value, cause), grpc::StatusCode::INVALID_ARGUMENT) << cause;
  EXPECT_EQ(ctl({"kill", edda_text, "--cause", "\xff"}).status, 2);
  EXPECT_EQ(postgres.value("SELECT count(*) FROM mail"), "0");

  v1::ListDeathsRequest request;
  request.set_page_size(1001);
  v1::ListDeathsResponse response;
  grpc::ClientContext context;
  EXPECT_EQ(stub->ListDeaths(&context, request, &response).error_code(),
            grpc::StatusCode::INVALID_ARGUMENT);
}

TEST_F(Admin, CallsSayWhenTheDatabaseIsAwayAndWorkOnceItIsBack) {
  postgres.stop();
  EXPECT_THAT(ctl_json({"sectors"}).at("error").get<std::string>(), HasSubstr("database is away"));
  postgres.start();
  EXPECT_TRUE(eventually([&] { return ctl({"sectors"}).status == 0; }));
}

TEST_F(Admin, TheGamePortTakesNoAdminCalls) {
  const Finished wrong = run_yonder({"ctl", "--admin", game(), "sectors"});
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.err, HasSubstr("is it the admin port?"));
}

}  // namespace
}  // namespace yonder::test
