// Lines and questions, on a sector's state with the test as its scenarios.
#include <gmock/gmock.h>

#include <set>
#include <stdexcept>

#include "sim/far/presence.h"
#include "sim/inspect/state_hash.h"
#include "sim/sector/sector.h"
#include "sim/verbs/commands.h"
#include "sim/verbs/players.h"
#include "sim/verbs/serving.h"
#include "sim/verbs/speaking.h"
#include "tests/sim/society/village.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using Reach = verbs::Audience::Reach;

// Ann is the keeper and a cultist, Bob has no line, and Cal is heard from afar.
std::shared_ptr<const World> voiced_world() {
  Sketch sketch = village(R"(
keeper: {home: near, talk: gossip}
cultist: {secret: true, cover: sleep}
idler: {})",
                          "ann,villager,inn,\"keeper,cultist\"\nbob,villager,inn,idler\n"
                          "cal,crier,inn,idler");
  sketch.append("kinds.yaml", "crier: {<<: *villager, talk_range: 100}");
  sketch.add(spawn("dummy", {12, 12}));
  sketch.append("lines.yaml", R"(
plain: "Hello, {who}."
gossip: {importance: chatter, duration: 2s, text: Psst.}
news: {duration: 3s, text: Hear ye.}
alarm: {importance: important, duration: 1s, text: Fire!}
bark: {variants: [Woof, Grr, Yip]}
greeting:
  text: anyone
  variants:
    - {when: time.hour >= 18, text: evening}
    - {when: self.has_role(keeper) and time.hour >= 18, text: keeper's evening}
    - {when: self.kind == dummy or self.faction == wild, text: creature}
    - {when: self.health < 30% and self.faction == folk and not self.in_combat, text: wounded}
    - {when: listener.level >= 5, text: veteran}
    - {when: listener.health < 50% and listener.kind == hero and not listener.is_enemy, text: pity}
hint:
  text: Nothing.
  variants: [{when: self.has_role(cultist), text: "We meet at {place}."}]
toll:
  text: "Pay {sum}."
  answers: {pay: "Here is {sum}.", refuse: Never.})");
  return sketch.load();
}

class Voice : public testing::Test {
 protected:
  Voice() {
    for (Record& record : founding_records(state.now)) state.records.add(std::move(record));
    for (const RecordId id : {ann, bob, cal}) far::settle_in(state, id, state.now.time);
    dummy = state.records.all<MonsterRecord>().front().id;
    far::settle_in(state, dummy, state.now.time);
    for (const RecordId id : {ann, bob, cal, dummy})
      far::wake(state, id).location.position = {12, 0, 12};
    ada = join("Ada");
  }

  RecordId join(const std::string& name, Vec3 from_speakers = {}) {
    const PlayerRecord player = new_player(*world, name);
    state.records.add(player);
    verbs::log_in(state, player.id, 0);
    body(player.id).location.position = Vec3{12, 0, 12} + from_speakers;
    return player.id;
  }
  Body& body(RecordId id) { return *state.bodies.find(id); }
  RecordId person(const std::string& name) const {
    return founder_id(world->people[world->people.find(name)]);
  }

  verbs::Speech speech(const std::string& line, verbs::Audience audience) const {
    return {world->lines.find(line), {{"who", "you"}, {"place", "ten"}, {"sum", "5"}}, audience};
  }
  verbs::Reception say(const std::string& line, verbs::Audience audience = {Reach::sector}) {
    return verbs::say(state, body(ann), speech(line, audience));
  }
  std::string text_of(const std::string& line, RecordId speaker, RecordId listener) {
    EXPECT_EQ(verbs::say(state, body(speaker), speech(line, {Reach::player, listener})).heard, 1);
    return state.frame.lines.back().text;
  }
  std::vector<RecordId> hearers(verbs::Audience audience) {
    state.frame = {};
    const int heard = say("plain", audience).heard;
    std::vector<RecordId> ids(state.frame.lines.size());
    std::ranges::transform(state.frame.lines, ids.begin(), &HeardLine::player);
    EXPECT_EQ(heard, std::ssize(ids));
    return ids;
  }
  std::int64_t ask(RecordId player, Tick deadline = 100) {
    return verbs::ask(state, body(ann), speech("toll", {Reach::player, player}), deadline);
  }

  Refusal order(RecordId player, const command::Action& action) {
    state.frame.refusals.clear();
    const std::int64_t login = state.records.get<PlayerRecord>(player).login;
    verbs::take_commands(state, {{player, login, 1, action}}, nullptr);
    return state.frame.refusals.empty() ? Refusal::none : state.frame.refusals[0].refusal;
  }
  void go_to_tick(Tick tick) {
    state.now.tick = tick;
    state.events = {};
    state.frame = {};
  }

  std::shared_ptr<const World> world = voiced_world();
  SectorState state{
      .now = {*world, 1, world->atlas.sectors.find("near"), 0, world->calendar.start}};
  RecordId ann = person("ann");
  RecordId bob = person("bob");
  RecordId cal = person("cal");
  RecordId dummy;
  RecordId ada;
};

TEST_F(Voice, ARadiusIsExactInThreeDimensions) {
  const RecordId level = join("Level", {5000, 0, 0});
  const RecordId slanted = join("Slanted", {0, 3000, 4000});
  join("Beyond", {5001, 0, 0});
  join("Above", {0, 5001, 0});
  const RecordId distant = join("Distant", {0, -48'000, 14'000});
  join("Lost", {0, -48'000, 14'000.1F});
  EXPECT_THAT(hearers({Reach::radius, {}, 5000}), ElementsAre(ada, level, slanted));
  EXPECT_THAT(hearers({Reach::radius, {}, 50'000}),
              testing::AllOf(testing::SizeIs(6), testing::Contains(distant)));
}

TEST_F(Voice, ARadiusStopsAtItsMapAndTheOtherAudiencesDoNot) {
  const RecordId indoors = join("Indoors");
  body(indoors).location.map = world->atlas.maps.find("hut");
  EXPECT_THAT(hearers({Reach::radius, {}, 100}), ElementsAre(ada));
  EXPECT_THAT(hearers({Reach::sector}), ElementsAre(ada, indoors));
  EXPECT_THAT(hearers({Reach::player, indoors}), ElementsAre(indoors));
  EXPECT_THAT(hearers({Reach::player, bob}), IsEmpty());
  EXPECT_THAT(hearers({Reach::player, player_id("nobody")}), IsEmpty());
}

TEST_F(Voice, ABodyThatLingersAfterALogoutHearsNothing) {
  body(ada).in_combat = true;
  ASSERT_EQ(order(ada, command::Logout{}), Refusal::none);
  ASSERT_TRUE(state.bodies.find(ada));
  EXPECT_THAT(hearers({Reach::sector}), IsEmpty());
}

TEST_F(Voice, ParametersAreCheckedBeforehandAndStayText) {
  const LineDef& hint = world->lines[world->lines.find("hint")];
  for (const LineParameters& wrong :
       {LineParameters{}, LineParameters{{"place", "a\nb"}}, LineParameters{{"place", "\xff"}},
        LineParameters{{"place", std::string(257, 'a')}}})
    EXPECT_THROW(verbs::check_parameters(hint, wrong), std::invalid_argument);
  EXPECT_NO_THROW(verbs::check_parameters(hint, {{"place", std::string(256, 'a')}, {"x", ""}}));
  verbs::say(state, body(ann),
             {world->lines.find("plain"), {{"who", "{who} %s"}}, {Reach::sector}});
  EXPECT_EQ(state.frame.lines.at(0).text, "Hello, {who} %s.");
}

TEST_F(Voice, TheMostSpecificVariantThatHoldsIsSaid) {
  EXPECT_EQ(text_of("greeting", ann, ada), "anyone");
  EXPECT_EQ(text_of("greeting", dummy, ada), "creature");
  state.now.time = GameTime{} + 18 * game_hour;
  EXPECT_EQ(text_of("greeting", bob, ada), "evening");
  EXPECT_EQ(text_of("greeting", ann, ada), "keeper's evening");
  EXPECT_EQ(text_of("greeting", ann, ada), "keeper's evening") << "a lesser one would be wrong";
  body(ann).health.points = 1;
  EXPECT_EQ(text_of("greeting", ann, ada), "wounded");
}

TEST_F(Voice, EachListenerGetsTheVariantThatSuitsThem) {
  state.records.change<PlayerRecord>(join("Veteran")).level = 5;
  body(join("Hurt")).health.points = 10;
  say("greeting");
  EXPECT_THAT(state.frame.lines, ElementsAre(testing::Field(&HeardLine::text, "anyone"),
                                             testing::Field(&HeardLine::text, "veteran"),
                                             testing::Field(&HeardLine::text, "pity")));
}

TEST_F(Voice, ASecretRoleShowsInNeitherVariantNorParameterUntilItIsUncovered) {
  const RecordId sleuth = join("Sleuth");
  verbs::uncover(state, sleuth, ann, world->roles.find("cultist"));
  EXPECT_EQ(text_of("hint", ann, ada), "Nothing.");
  EXPECT_THAT(state.frame.lines.back().parameters, IsEmpty());
  EXPECT_EQ(text_of("hint", ann, sleuth), "We meet at ten.");
  EXPECT_THAT(state.frame.lines.back().parameters, ElementsAre(Pair("place", "ten")));
  EXPECT_EQ(text_of("hint", bob, sleuth), "Nothing.");
}

TEST_F(Voice, NobodyHearsAVariantTwiceRunningWhoeverSaysIt) {
  const RecordId other = join("Other");
  const std::uint64_t dice = state.random.state;
  std::map<RecordId, std::string> latest;
  std::set<std::string> all;
  Random random{7};
  for (Tick tick = 1; tick <= 300; ++tick) {
    go_to_tick(tick / 2);
    const RecordId listener = random.below(3) == 0 ? other : ada;
    const std::string text = text_of("bark", random.below(2) == 0 ? ann : bob, listener);
    EXPECT_NE(std::exchange(latest[listener], text), text);
    all.insert(text);
  }
  EXPECT_THAT(all, ElementsAre("Grr", "Woof", "Yip"));
  EXPECT_EQ(state.random.state, dice);
}

TEST_F(Voice, ChatterIsDroppedAndCountedWhileAListenersChannelIsHeld) {
  join("Other");
  say("news", {Reach::player, ada});
  EXPECT_THAT(say("gossip"), FieldsAre(1, 1));
  go_to_tick(39);
  EXPECT_THAT(say("gossip"), FieldsAre(0, 2));
  EXPECT_THAT(state.frame.lines, IsEmpty());
  go_to_tick(59);
  EXPECT_THAT(say("gossip", {Reach::player, ada}), FieldsAre(0, 1));
  go_to_tick(60);
  EXPECT_THAT(say("gossip"), FieldsAre(2, 0));
}

TEST_F(Voice, AnImportantLineCutsInOnLesserOnesOnly) {
  const auto cuts_in = [&](const std::string& line) {
    EXPECT_THAT(say(line), FieldsAre(1, 0));
    return state.frame.lines.back().cuts_in;
  };
  EXPECT_FALSE(cuts_in("gossip"));
  EXPECT_FALSE(cuts_in("news"));
  EXPECT_TRUE(cuts_in("alarm"));
  EXPECT_FALSE(cuts_in("alarm"));
  EXPECT_THAT(say("gossip"), FieldsAre(0, 1));
  go_to_tick(20);
  EXPECT_FALSE(cuts_in("gossip")) << "what was cut short holds the channel no longer";
  go_to_tick(60);
  EXPECT_FALSE(cuts_in("alarm"));
}

TEST_F(Voice, AReplyToTalkIsNeverChatter) {
  join("Other");
  say("news");
  ASSERT_EQ(order(ada, command::Talk{ann}), Refusal::none);
  EXPECT_EQ(state.frame.lines.back().text, "Psst.");
  EXPECT_EQ(state.frame.lines.back().importance, Importance::ordinary);
  body(ann).heeds_talk = true;
  ASSERT_EQ(order(ada, command::Talk{ann}), Refusal::none);
  go_to_tick(20);
  EXPECT_THAT(say("gossip"), FieldsAre(1, 1)) << "nor is a scenario's, for whoever spoke";
  EXPECT_THAT(verbs::say(state, body(bob), speech("gossip", {Reach::sector})), FieldsAre(0, 2));
  go_to_tick(21);
  EXPECT_THAT(say("gossip"), FieldsAre(0, 2));
}

TEST_F(Voice, TalkReachesAnyLivingNpcAndThoseWhoHeedItSayNoLineOfTheirRole) {
  EXPECT_EQ(order(ada, command::Talk{dummy}), Refusal::nothing_to_say);
  body(dummy).heeds_talk = body(dummy).in_combat = body(ann).heeds_talk = true;
  go_to_tick(1);
  EXPECT_EQ(order(ada, command::Talk{dummy}), Refusal::none);
  EXPECT_EQ(order(ada, command::Talk{ann}), Refusal::none);
  EXPECT_THAT(state.frame.lines, IsEmpty());
  body(dummy).enter(BodyState::dead);
  EXPECT_EQ(order(ada, command::Talk{dummy}), Refusal::invalid_target);
  EXPECT_EQ(order(ada, command::Talk{join("Other")}), Refusal::invalid_target);
  EXPECT_THAT(state.events.spoken_to, ElementsAre(FieldsAre(body(dummy).handle, body(ada).handle),
                                                  FieldsAre(body(ann).handle, body(ada).handle)));
}

TEST_F(Voice, AKindSetsHowFarTalkReachesIt) {
  body(cal).heeds_talk = body(bob).heeds_talk = true;
  EXPECT_EQ(order(join("Near", {6, 0, 0}), command::Talk{bob}), Refusal::none);
  const RecordId edge = join("Edge", {100, 0, 0});
  EXPECT_EQ(order(edge, command::Talk{cal}), Refusal::none);
  go_to_tick(1);
  EXPECT_EQ(order(edge, command::Talk{bob}), Refusal::out_of_range);
  EXPECT_EQ(order(join("Beyond", {101, 0, 0}), command::Talk{cal}), Refusal::out_of_range);
  EXPECT_THAT(state.events.spoken_to, IsEmpty());
}

TEST_F(Voice, AQuestionTakesOneOfItsAnswersOnceFromItsOwnPlayer) {
  say("alarm");
  const std::uint64_t hash = inspect::state_hash(state);
  const std::int64_t number = ask(ada);
  EXPECT_NE(inspect::state_hash(state), hash);
  EXPECT_EQ(state.frame.lines.back().question, number);
  EXPECT_EQ(state.frame.questions.at(0).deadline, 100);
  EXPECT_EQ(order(join("Other"), command::Reply{number, "pay"}), Refusal::no_question);
  EXPECT_EQ(order(ada, command::Reply{number + 1, "pay"}), Refusal::no_question);
  EXPECT_EQ(order(ada, command::Reply{number, ""}), Refusal::unknown_answer);
  EXPECT_THAT(state.frame.refusals.at(0).detail, HasSubstr("pay, refuse"));
  EXPECT_EQ(order(ada, command::Reply{number, "pay"}), Refusal::none);
  EXPECT_EQ(order(ada, command::Reply{number, "refuse"}), Refusal::no_question);
  EXPECT_THAT(state.events.replied, ElementsAre(FieldsAre(number, "pay")));
  EXPECT_THAT(state.frame.closed_questions,
              ElementsAre(FieldsAre(ada, number, QuestionEnd::answered)));
}

TEST_F(Voice, AReplyOnTheDeadlinesTickIsInTime) {
  const std::int64_t first = ask(ada);
  const std::int64_t second = ask(ada);
  go_to_tick(99);
  verbs::look_after_questions(state);
  go_to_tick(100);
  EXPECT_EQ(order(ada, command::Reply{first, "pay"}), Refusal::none);
  verbs::look_after_questions(state);
  EXPECT_THAT(state.events.replied, ElementsAre(FieldsAre(first, "pay"), FieldsAre(second, "")));
  EXPECT_EQ(state.frame.closed_questions.at(1).end, QuestionEnd::timed_out);
  go_to_tick(101);
  EXPECT_EQ(order(ada, command::Reply{second, "pay"}), Refusal::no_question);
}

TEST_F(Voice, AQuestionEndsUnansweredWhenItsPlayerDiesLogsOutOrLeaves) {
  const RecordId quitter = join("Quitter");
  const RecordId leaver = join("Leaver");
  const std::vector numbers{ask(ada), ask(quitter), ask(leaver)};
  body(ada).enter(BodyState::dead);
  order(quitter, command::Logout{});
  far::relocate(state, body(leaver).handle, {world->atlas.maps.find("beyond"), {5, 0, 5}});
  verbs::look_after_questions(state);
  EXPECT_THAT(
      state.events.replied,
      ElementsAre(FieldsAre(numbers[0], ""), FieldsAre(numbers[1], ""), FieldsAre(numbers[2], "")));
  EXPECT_THAT(state.frame.closed_questions,
              testing::Each(testing::Field(&ClosedQuestion::end, QuestionEnd::abandoned)));
  EXPECT_THAT((std::vector{ask(ada), ask(quitter), ask(leaver), ask(bob)}), testing::Each(0));
}

TEST_F(Voice, OnlyALineWithAnswersIsAskedAndOfOnePlayerWithRoomForIt) {
  EXPECT_EQ(verbs::ask(state, body(ann), speech("plain", {Reach::player, ada}), 9), 0);
  EXPECT_EQ(verbs::ask(state, body(ann), speech("toll", {Reach::sector, ada}), 9), 0);
  std::int64_t last = 0;
  for (std::size_t count = 0; count < max_open_questions; ++count) last = ask(ada);
  EXPECT_EQ(ask(ada), 0);
  EXPECT_EQ(state.frame.lines.size(), max_open_questions);
  EXPECT_NE(ask(join("Other")), 0);
  verbs::withdraw(state, last);
  EXPECT_NE(ask(ada), 0);
}

TEST_F(Voice, AnOpenQuestionIsToldAgainToTheStreamThatTakesOver) {
  const std::int64_t number = ask(ada);
  ask(join("Other"));
  go_to_tick(5);
  verbs::log_in(state, ada, 0);
  verbs::look_after_questions(state);
  order(ada, command::KeepAlive{});
  EXPECT_THAT(state.frame.questions, ElementsAre(testing::Property(&Question::number, number)));
  EXPECT_THAT(state.frame.lines, IsEmpty());
  EXPECT_EQ(order(ada, command::Reply{number, "pay"}), Refusal::none);
}

TEST_F(Voice, ASectorThatIsLoadedAgainNumbersItsQuestionsAfresh) {
  const std::int64_t before = ask(ada);
  state.questions = {};
  state.now.time = state.now.time + GameSpan{1};
  ask(ada);
  EXPECT_EQ(order(ada, command::Reply{before, "pay"}), Refusal::no_question);
}

TEST_F(Voice, EveryQuestionEndsOnceWhateverHappens) {
  const std::vector players{ada, join("Bo"), join("Cy")};
  std::vector<std::int64_t> numbers{0};
  std::map<std::int64_t, int> closings;
  std::map<std::int64_t, int> outcomes;
  std::set<QuestionEnd> ends;
  Random random{11};
  for (Tick tick = 1; tick <= 3030; ++tick) {
    go_to_tick(tick);
    const RecordId player = players[random.below(players.size())];
    const std::int64_t recent = numbers[numbers.size() - 1 - random.below(8) % numbers.size()];
    switch (tick > 3000 ? -1 : random.between(std::int64_t{0}, 11)) {
      case 0: order(player, command::Logout{}); break;
      case 1:
      case 2: verbs::log_in(state, player, 0); break;
      case 3: verbs::withdraw(state, recent); break;
      case 4:
      case 5:
      case 6: order(player, command::Reply{recent, "pay"}); break;
      case -1: break;
      default:
        if (const std::int64_t number = ask(player, tick + random.between(std::int64_t{-1}, 20)))
          numbers.push_back(number);
    }
    verbs::look_after_questions(state);
    for (const Replied& replied : state.events.replied) ++outcomes[replied.question];
    for (const ClosedQuestion& closed : state.frame.closed_questions) {
      ++closings[closed.number];
      outcomes[closed.number] += closed.end == QuestionEnd::withdrawn ? 1 : 0;
      ends.insert(closed.end);
    }
  }
  EXPECT_EQ(ends.size(), 4);
  EXPECT_EQ(closings.size(), numbers.size() - 1);
  EXPECT_THAT(closings, testing::Each(Pair(testing::_, 1)));
  EXPECT_EQ(outcomes, closings);
}

}  // namespace
}  // namespace yonder::test
