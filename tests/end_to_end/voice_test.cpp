// The belt's own scenarios and lines, with a real client on the other end.
#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <optional>

#include "tests/live/served.h"
#include "tests/support/database.h"

namespace yonder::test {
namespace {

using client::GameClient;
using client::Picture;
using testing::HasSubstr;

// The belt, with players starting in a sector where nothing else happens. Its ships are out of
// sight, so that a stream is open before they wake. The picket alone would need hours to win.
void write_belt(const ScratchDir& folder) {
  std::filesystem::copy(source_dir() / "worlds/belt", folder.path(),
                        std::filesystem::copy_options::recursive);
  std::string settings = read_file(folder.path() / "world.yaml");
  for (const std::string key : {"start: ", "starts: ["}) {
    const std::string station = "haven_station";
    settings.replace(settings.find(key + station) + key.size(), station.size(), "lay_by");
  }
  folder.write("world.yaml", settings);
  folder.write("kinds.yaml", read_file(folder.path() / "kinds.yaml") + R"(
picket: {faction: patrol, health: 100000, shield: 1, damage: 0.01, graph: fighter, skills: [cannon],
         far_fights: false, scenarios: [call_for_help]}
prowler: {faction: pirates, health: 250, damage: 1, graph: fighter, skills: [cannon], far_fights: false}
toll_taker: {faction: pirates, graph: fighter, skills: [cannon], scenarios: [shakedown]}
)");
  folder.write("space/outback.yaml", R"(
size: [20000, 2000, 4000]
cell: 500
view: 2000
places: {lay_by: {at: [0, 0, 0], radius: 100}}
spawns:
  picket: {at: [4200, 0, 0], respawn: 1h}
  prowler: {at: [4200, 0, 400], respawn: 1h}
  toll_taker: {at: [-3500, 0, 0], respawn: 1h}
)");
}

const v1::Line* heard(const Picture& picture, const std::string& name) {
  const auto& lines = picture.welcome.definitions().lines();
  const std::uint32_t id = std::ranges::find(lines, name, &v1::Named::name)->id();
  const auto line = std::ranges::find(picture.lines, id, &v1::Line::line_id);
  return line == picture.lines.end() ? nullptr : &*line;
}

auto hears(const std::string& name) {
  return [name](const Picture& picture) { return heard(picture, name) != nullptr; };
}

bool is_bounty(const v1::Receipt& receipt) {
  return receipt.items_moved().reason() == "scenario:bounty_fund";
}

bool has_bounty(const Picture& picture) {
  return std::ranges::any_of(picture.receipts, is_bounty);
}

bool has_kill(const Picture& picture) {
  return std::ranges::any_of(picture.receipts, &v1::Receipt::has_killed);
}

struct Radio : testing::Test {
  Radio() {
    write_belt(belt);
    start();
    first_purse = money_held(ada->picture());
  }

  void start() {
    server.emplace(std::vector<std::string>{"--db", database.url()}, belt.path());
    ada.emplace(server->when_ready().game, "Ada", "", "de-CH");
    wait_in_sector(*ada);
    wait_for(*ada, "the sheet", [](const Picture& now) { return now.sheet.level() > 0; });
  }
  void crash() {
    server->process.signal(SIGKILL);
    server->process.wait();
    start();
  }

  ScratchDir belt;
  TestDatabase database;
  std::optional<Served> server;
  std::optional<GameClient> ada;
  std::int64_t first_purse = 0;
};

TEST_F(Radio, AClientAnswersACallForHelpAndIsPaidOnceAcrossCrashes) {
  must(*ada, client::move_to({3500, 0, 0}));
  wait_for(*ada, "the call", hears("call_for_help"));
  const v1::Line call = *heard(ada->picture(), "call_for_help");
  EXPECT_EQ(call.speaker_name(), "picket");
  EXPECT_EQ(call.parameters().at("attacker"), "prowler");
  EXPECT_EQ(call.language(), "de");
  EXPECT_EQ(call.importance(), v1::IMPORTANCE_IMPORTANT);
  EXPECT_NE(call.cue(), "");

  // In mid-fight, with the helper listed and nothing earned.
  attack(*ada, "prowler", hears("help_acknowledged"));
  crash();
  EXPECT_EQ(money_held(ada->picture()), first_purse);
  // The stored position may be from before the fight came into view.
  must(*ada, client::move_to({3500, 0, 0}));

  // At the thanks, which leave before their payment's commit. Either may win.
  attack(*ada, "prowler", has_kill);
  wait_for(*ada, "the thanks", hears("help_thanked"));
  crash();
  wait_for(*ada, "the payment", has_bounty);
  const Picture paid = ada->picture();
  const v1::Receipt receipt = *std::ranges::find_if(paid.receipts, is_bounty);
  const std::int64_t amount = receipt.items_moved().gained(0).count();
  EXPECT_GT(amount, 0);

  // With the receipt unacknowledged. Then the scenario gets the time in which it would pay again.
  crash();
  const std::int64_t joined = ada->picture().tick;
  wait_for(*ada, "three seconds", [&](const Picture& now) {
    return now.tick > joined + std::int64_t{3} * now.welcome.ticks_per_second();
  });
  const Picture last = ada->picture();
  ASSERT_EQ(std::ranges::count_if(last.receipts, is_bounty), 1);
  EXPECT_EQ(std::ranges::find_if(last.receipts, is_bounty)->number(), receipt.number());
  EXPECT_EQ(money_held(last), first_purse + amount);
  EXPECT_EQ(database.value("SELECT count(*) || ' of ' || sum(count) FROM transfers "
                           "WHERE reason = 'scenario:bounty_fund' AND sector = 'outback'"),
            "1 of " + std::to_string(amount));
  EXPECT_EQ(server->ctl({"audit"})["violations"], nlohmann::json::array());
}

TEST_F(Radio, AQuestionFollowsItsPlayerToANewStreamAndTakesOneAnswer) {
  const auto is_asked = [](const Picture& now) { return !now.questions.empty(); };
  must(*ada, client::move_to({-3000, 0, 0}));
  wait_for(*ada, "the demand", is_asked);
  const v1::Question german = ada->picture().questions.begin()->second;
  EXPECT_EQ(german.line().language(), "de");

  GameClient again(server->game, "Ada");
  wait_for(again, "the demand", is_asked);
  const v1::Question english = again.picture().questions.at(german.number());
  EXPECT_EQ(english.line().language(), "en");
  EXPECT_THAT(english.line().text(), HasSubstr("Ada"));
  EXPECT_NE(english.answers(0).text(), german.answers(0).text());
  EXPECT_GT(english.deadline_tick(), again.picture().tick);

  EXPECT_EQ(again.ask(client::reply(german.number(), "jest")), v1::REFUSAL_REASON_UNKNOWN_ANSWER);
  must(again, client::reply(german.number(), "money"));
  EXPECT_EQ(again.ask(client::reply(german.number(), "cargo")), v1::REFUSAL_REASON_NO_QUESTION);
  EXPECT_EQ(again.picture().closed_questions.at(0).end(), v1::QUESTION_END_ANSWERED);
  const std::int64_t toll = std::stoll(english.line().parameters().at("toll"));
  wait_for(again, "the toll",
           [&](const Picture& now) { return money_held(now) == first_purse - toll; });
}

}  // namespace
}  // namespace yonder::test
