// InspectService through `yonder ctl`, always from a process that does not own the sector.
#include "tests/end_to_end/cluster_fixture.h"

namespace yonder::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

struct Inspecting : ClusterFixture {
  Inspecting() : ClusterFixture({.sectors = 2}) { start_two_shards(); }

  std::string text_of(std::vector<std::string> arguments) {
    const Finished finished = try_ctl(std::move(arguments));
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
  }
};

void await_output(const Process& process, const std::string& text) {
  await("the output " + text, [&] { return process.out().find(text) != std::string::npos; });
}

TEST_F(Inspecting, AnOperatorFindsAMonsterAndAsksWhyItFights) {
  EXPECT_EQ(ctl({"world"})["sectors"], json({"r0", "r1"}));
  EXPECT_THAT(text_of({"world"}), HasSubstr("dummy"));
  EXPECT_EQ(ctl({"map", "r1", "--navmesh"})["ground"]["run_lengths"], json({24 * 24}));
  EXPECT_THAT(text_of({"map", "r1"}), HasSubstr("gate"));
  EXPECT_THAT(text_of({"graph", "monster"}), HasSubstr("rule fight {when: self.has_target}"));
  EXPECT_EQ(cluster["b"].ctl({"find", "--kind", "rat"})["total"], 4);

  const std::string dummy =
      ctl({"find", "DUM", "--map", "r0", "--form", "far"})["entities"][0]["id"];
  EXPECT_THAT(refusal_of({"why-target", dummy}), HasSubstr("far from any player"));
  EXPECT_EQ(ctl({"sector", "r0"})["asleep"], true);

  Player ada(cluster["g"], "Ada");
  ASSERT_EQ(ada.pick_a_fight(), dummy);
  await("a real choice", [&] { return !ctl({"why-skill", dummy})["last_choice"].is_null(); });
  EXPECT_THAT(text_of({"why-skill", dummy}), HasSubstr("It chooses bite on Ada"));
  EXPECT_THAT(text_of({"why-target", dummy}),
              HasSubstr("It keeps to Ada: they are its only enemy."));
  EXPECT_EQ(cluster["b"].ctl({"brain", dummy})["brain"]["active"], json({"rules/fight/attack"}));
  EXPECT_THAT(text_of({"brain", dummy}), HasSubstr("active: rules/fight/attack"));
  EXPECT_THAT(text_of({"why-sense", dummy}), HasSubstr("it is fighting them"));
  EXPECT_THAT(text_of({"why-choice", dummy}), HasSubstr("no selector or point query"));
  EXPECT_THAT(refusal_of({"why-choice", dummy, "--query", "flank"}), HasSubstr("no point query"));
  EXPECT_THAT(text_of({"why-squad", dummy}), HasSubstr("in no squad"));
  EXPECT_THAT(text_of({"why-director", "r0"}), HasSubstr("no pacing"));
  const json entity = cluster["b"].ctl({"entity", dummy});
  EXPECT_EQ(entity["body"]["threat"][0]["who"]["name"], "Ada");
  EXPECT_EQ(entity["body"]["leash"]["radius_m"], 30);
  EXPECT_THAT(text_of({"entity", "--player", "Ada"}),
              AllOf(HasSubstr("potion"), HasSubstr("strike")));

  const json sector = cluster["b"].ctl({"sector", "r0"});
  EXPECT_EQ(sector["counts"]["fighting"], 2);
  EXPECT_EQ(sector["cells"][0]["keeper_name"], "Ada");
  EXPECT_GT(sector["phases"].back()["mean_us"], 0);
  ctl({"pause", "r0"});
  EXPECT_THAT(text_of({"sector", "r0"}), HasSubstr("held ("));
  EXPECT_EQ(ctl({"watch-map", "r0", "--count", "1", "--threat"})["threat"].size(), 1);

  EXPECT_THAT(refusal_of({"entity", "12345"}), HasSubstr("12345"));
  EXPECT_THAT(refusal_of({"sector", "r9"}), HasSubstr("there is no sector"));
  EXPECT_THAT(refusal_of({"watch-map", "nowhere"}), HasSubstr("there is no map"));
  EXPECT_THAT(try_ctl({"watch", "--type", "dearth"}).err, HasSubstr("one of death, login"));
}

TEST_F(Inspecting, BothStreamsFollowASectorToAnotherShard) {
  const std::string ogre = ctl({"find", "ogre"})["entities"][0]["id"];
  Process map(cluster["g"].ctl_command({"watch-map", "r0"}));
  await_output(map, "ogre");
  EXPECT_EQ(ctl({"sector", "r0"})["counts"]["near_cells"], 0);
  ctl({"kill", ogre, "--cause", "a test"});
  await_output(map, "ogre  gone");

  Process events(cluster["g"].ctl_command({"watch", "--history", "10"}));
  await_output(events, "ogre died (a test)");
  ctl({"pin", "r0", "b"});
  await("word of the move",
        [&] { return events.err().find("r0 was loaded again") != std::string::npos; });

  Player ada(cluster["g"], "Ada");
  const Player bea(cluster["g"], "Bea");
  client::Addressee to_bea = bea.picture().welcome.character_id();
  must(ada, client::whisper(to_bea, "a secret"));
  must(ada, client::chat(v1::CHANNEL_SAY, "good day"));
  await_output(map, "says: good day");
  Process strikes(
      cluster["g"].ctl_command({"watch", "--type", "strike", "--count", "1", "--json"}));
  ada.pick_a_fight();
  ASSERT_EQ(strikes.wait(), 0);
  EXPECT_EQ(json::parse(strikes.out())["type"], "strike");
  await_output(events, "dummy began to fight Ada");
  EXPECT_THAT(events.out(), AllOf(HasSubstr("Ada logged in"), HasSubstr("Ada said: \"good day\""),
                                  Not(HasSubstr("secret")), Not(HasSubstr("damage"))));
  EXPECT_THAT(map.out(), Not(HasSubstr("secret")));
}

}  // namespace
}  // namespace yonder::test
