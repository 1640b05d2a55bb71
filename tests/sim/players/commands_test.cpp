#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "sim/scenario/command_runner.h"
#include "tests/sim/players/rig.h"

namespace yonder::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Datum whole(std::int64_t number) {
  return number;
}

// Heroes start with 5 coins, and have room for 2 pelts.
Sketch workshop(const std::string& definition, const std::string& body,
                const std::string& fields = "tally: {type: integer, initial: 7}") {
  Sketch sketch = with_command("try", definition, body, with_rules("fields: {" + fields + "}"));
  sketch.append("items.yaml", "coin: {currency: true}\npelt: {}");
  sketch.append("lines.yaml", "cheer: '{who} cheers.'");
  replace(sketch, "kinds.yaml", "hero: {", "hero: {carries: {coin: 5}, capacity: 2, ");
  return sketch;
}

std::string reply_to(Stage& stage, RecordId player, const std::vector<NamedDatum>& arguments = {}) {
  const Refusal refusal = perform(stage, player, "try", arguments);
  if (refusal != Refusal::none) return "refused: " + stage.refusals.back().detail;
  return receipts_of<receipt::Performed>(stage).back().reply;
}

const std::string every_effect = R"(
  player:take("coin", 2) player:give("pelt") player:set("tally", player:get("tally") + 1)
  player:gain_experience(9) player:say("cheer", 10, {who = player.name})
  player:reply(player:count("coin") .. " " .. player:get("tally"))
)";

TEST(Commands, AHandlersEffectsAreStoredAndReceiptedUnderTheCommandsId) {
  Stage stage(workshop("", every_effect));
  const RecordId ada = stage.join("Ada");
  stage.receipts.clear();
  const Command order{ada, 1, 900, command::Custom{stage.world->commands.find("try")}, 44};
  stage.driver.submit(order);
  stage.driver.submit(order);
  stage.run(0.1);
  EXPECT_EQ(stage.refusals.at(0).refusal, Refusal::repeated);
  const auto stored = stage.stored<PlayerRecord>(ada);
  EXPECT_THAT(stored.belongings.items, ElementsAre(Stack{"coin", 3}, Stack{"pelt", 1}));
  EXPECT_THAT(stored.custom, ElementsAre(NamedDatum{"tally", whole(8)}));
  EXPECT_EQ(stored.experience, 9);
  EXPECT_EQ(stage.lines.at(0).text, "Ada cheers.");
  EXPECT_EQ(receipts_of<receipt::Performed>(stage).at(0).reply, "3 8");
  EXPECT_EQ(stage.receipts.back().receipt.command, 44);
  EXPECT_EQ(stage.driver.transfers().back().reason, "command:try");
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Commands, OneThatStopsInAnyWayChangesNothing) {
  struct Case {
    std::string ending;
    Refusal refusal;
    std::string report;
  };
  for (const auto& [ending, refusal, report] : std::vector<Case>{
           {"player:decline('Not today.')", Refusal::declined, ""},
           {"player:take('coin', 4)", Refusal::not_enough, ""},
           {"player:give('pelt', 2)", Refusal::no_room, ""},
           {"player:give('coin', 1e15)", Refusal::no_room, ""},
           {"error('oops')", Refusal::script_failed, "commands/try.lua:6: oops"},
           {"error('\\27[2J')", Refusal::script_failed, "no short, plain text"},
           {"while true do end", Refusal::script_failed, "100000 steps"},
           {"local s = 'x' while true do s = s .. s end", Refusal::script_failed, "longer than"},
           {"player:give('pelts')", Refusal::script_failed, "did you mean 'pelt'"},
           {"player:give('coin', -1)", Refusal::script_failed, "-1 is not from 0"},
           {"player:set('taly', 1)", Refusal::script_failed, "did you mean 'tally'"},
           {"player:set('tally', 0.5)", Refusal::script_failed, "must be a whole number"},
           {"player:roll(2, 1)", Refusal::script_failed, "1 is not from 2"}}) {
    SCOPED_TRACE(ending);
    Stage stage(workshop("cooldown: 1h", every_effect + ending));
    const RecordId ada = stage.join("Ada");
    const std::size_t rows_written = stage.rows_written;
    EXPECT_EQ(perform(stage, ada, "try"), refusal);
    EXPECT_EQ(perform(stage, ada, "try"), refusal);
    EXPECT_EQ(stage.rows_written, rows_written);
    EXPECT_THAT(stage.lines, IsEmpty());
    EXPECT_EQ(stage.reports.size(), report.empty() ? 0 : 2);
    EXPECT_THAT(stage.reports, testing::Each(HasSubstr(report)));
  }
}

TEST(Commands, AHandlerSeesThePlayerAndTheTimeAndNothingOfItsLastRun) {
  Sketch sketch = workshop("", R"(
    runs = (runs or 0) + 1
    if not player:is_in("yard") then player:decline("Go to the yard.") end
    player:reply(table.concat({runs, player.name, player.kind, player.level, player.health,
                               player.map, player.place, player.x, time.day, time.hour}, " ")))");
  sketch.add(place("yard", {0, 8, 20, 8})).add(place("porch", {9, 11, 3, 3}));
  Stage stage(sketch);
  EXPECT_EQ(reply_to(stage, stage.join("Bo", 50, 12)), "refused: Go to the yard.");
  EXPECT_EQ(reply_to(stage, stage.join("Ada")), "1 Ada hero 1 1 field porch 10.5 1 8");
}

TEST(Commands, ArgumentsAreCheckedBeforeTheHandlerRuns) {
  Stage stage(workshop(R"(arguments: {
      n: {type: integer, min: 1, max: 5}, share: {type: number, max: 0.1, default: 0.1},
      word: {type: text, min_length: 2, max_length: 3, optional: true},
      side: {type: text, choices: [left, right], default: left},
      ware: {type: item, default: pelt}, loud: {type: boolean, default: false}})",
                       R"(local a = arguments
      player:reply(table.concat({a.n, a.share, a.word or "-", a.side, a.ware,
                                 a.loud and "!" or "."}, " ")))"));
  const RecordId ada = stage.join("Ada");
  const NamedDatum n{"n", whole(5)};
  EXPECT_EQ(reply_to(stage, ada, {n}), "5 0.1 - left pelt .");
  EXPECT_EQ(reply_to(stage, ada,
                     {n,
                      {"share", whole(-2)},
                      {"word", "語語語"s},
                      {"side", "right"s},
                      {"ware", "coin"s},
                      {"loud", true}}),
            "5 -2 語語語 right coin !");
  EXPECT_THAT(reply_to(stage, ada), HasSubstr("'n' is missing"));
  EXPECT_THAT(reply_to(stage, ada, {n, n}), HasSubstr("'n' is given twice"));
  for (const Datum& wrong : {whole(0), whole(6), Datum(2.5), Datum("3"s), Datum(true)})
    EXPECT_THAT(reply_to(stage, ada, {{"n", wrong}}), HasSubstr("a whole number from 1 to 5"));
  for (const NamedDatum& wrong : std::vector<NamedDatum>{{"share", std::nan("")},
                                                         {"share", 0.11},
                                                         {"word", "a"s},
                                                         {"word", "abcd"s},
                                                         {"word", "a\n"s},
                                                         {"side", "up"s},
                                                         {"ware", "gem"s},
                                                         {"loud", whole(1)},
                                                         {"other", true}}) {
    EXPECT_THAT(reply_to(stage, ada, {n, wrong}),
                AllOf(HasSubstr("refused"), HasSubstr("'" + wrong.name + "'")));
  }
  EXPECT_EQ(stage.order(ada, command::Custom{}), Refusal::unknown_command);
}

TEST(Commands, AnEntityMustBeWithinReach) {
  Sketch sketch =
      workshop("arguments: {who: {type: entity, reach: 4}}", "player:reply(arguments.who.name)");
  sketch.append("containers.yaml", "crate: {at: {map: field, x: 11, z: 12}}");
  Stage stage(sketch);
  const RecordId ada = stage.join("Ada");
  const auto at = [](RecordId id) {
    return std::vector<NamedDatum>{{"who", static_cast<std::int64_t>(id.value)}};
  };
  EXPECT_EQ(reply_to(stage, ada, at(stage.join("Bo", 14, 12))), "Bo");
  EXPECT_EQ(reply_to(stage, ada, at(stage.all<ContainerRecord>().at(0).id)), "crate");
  EXPECT_EQ(perform(stage, ada, "try", at(stage.join("Cy", 15, 12))), Refusal::out_of_range);
  EXPECT_EQ(perform(stage, ada, "try", at(stage.join("Di", 99, 12))), Refusal::unknown_target);
  EXPECT_EQ(perform(stage, ada, "try", at({12345})), Refusal::unknown_target);
}

TEST(Commands, ACooldownLastsThroughGatesLoginsAndRestarts) {
  Stage stage(workshop("cooldown: 20s", ""));
  const RecordId ada = stage.join("Ada");
  EXPECT_EQ(perform(stage, ada, "try"), Refusal::none);
  EXPECT_EQ(reply_to(stage, ada), "refused: the command is ready in 20 s");
  stage.cross(ada, "field#2");
  stage.order(ada, command::Logout{});
  stage.join("Ada");
  restart(stage, stage.driver.owner_of(ada));
  EXPECT_EQ(perform(stage, ada, "try"), Refusal::on_cooldown);
  stage.run(20);
  EXPECT_EQ(perform(stage, ada, "try"), Refusal::none);
}

TEST(Commands, TheDeadUseOnlyThoseMeantForThem) {
  Stage stage(with_command("haunt", "while_dead: true", "", workshop("", "")));
  const RecordId ada = stage.join("Ada");
  stage.kill(ada);
  EXPECT_EQ(perform(stage, ada, "try"), Refusal::dead);
  EXPECT_EQ(perform(stage, ada, "haunt"), Refusal::none);
}

TEST(Commands, OnlySuccessRollsAgain) {
  const Sketch sketch = workshop("arguments: {peek: {type: boolean, default: false}}", R"(
    local rolled = player:roll(1, 1000000) .. " " .. player:roll(1, 1000000)
    if arguments.peek then player:decline(rolled) end
    player:reply(rolled))");
  Stage stage(sketch);
  const RecordId ada = stage.join("Ada");
  std::set<std::string> seen;
  for (int round = 0; round < 5; ++round) {
    const std::string peeked = reply_to(stage, ada, {{"peek", true}});
    restart(stage, stage.driver.owner_of(ada));
    stage.run(0.3);
    EXPECT_EQ("refused: " + reply_to(stage, ada), peeked);
    seen.insert(peeked);
  }
  seen.insert(reply_to(stage, stage.join("Bo"), {{"peek", true}}));
  EXPECT_EQ(seen.size(), 6);
}

TEST(Commands, AFieldKeepsWithinItsLimits) {
  Stage stage(workshop("", "player:set('tally', player:get('tally') + 1)",
                       "tally: {type: integer, max: 1}"));
  const RecordId ada = stage.join("Ada");
  EXPECT_EQ(perform(stage, ada, "try"), Refusal::none);
  EXPECT_EQ(perform(stage, ada, "try"), Refusal::script_failed);
}

TEST(Commands, OnePlayerCannotUseUpATicksHandlers) {
  Stage stage(workshop("", "player:decline()"));
  const RecordId ada = stage.join("Ada");
  const RecordId bo = stage.join("Bo");
  for (int sent = 0; sent < scenario::max_commands_per_tick; ++sent)
    stage.send(ada, command::Custom{stage.world->commands.find("try")});
  EXPECT_EQ(perform(stage, bo, "try"), Refusal::declined);
  EXPECT_EQ(stage.refusals.at(scenario::max_commands_per_player_tick).refusal, Refusal::too_fast);
  EXPECT_EQ(perform(stage, ada, "try"), Refusal::declined);
}

TEST(Fields, AStoredValueSurvivesAFieldThatIsDroppedOrChangesType) {
  const std::string read = "player:reply(player:get('tally'))";
  Stage first(workshop("", "player:set('tally', 41)"));
  const RecordId ada = first.join("Ada");
  perform(first, ada, "try");

  Stage dropped(workshop("", "player:set('other', true)", "other: {type: boolean}"));
  carry_over(first, ada, dropped);
  EXPECT_EQ(perform(dropped, ada, "try"), Refusal::none);
  Stage changed(workshop("", read, "tally: {type: text, initial: none}"));
  carry_over(dropped, ada, changed);
  EXPECT_EQ(reply_to(changed, ada), "none");
  Stage widened(workshop("", read, "tally: {type: number}"));
  carry_over(changed, ada, widened);
  EXPECT_EQ(reply_to(widened, ada), "41");
}

}  // namespace
}  // namespace yonder::test
