#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/players/rig.h"

namespace yonder::test {
namespace {

using testing::UnorderedElementsAre;

// Ada and Bo stand together, Cy out of earshot, and Di in the other sector.
class Chat : public testing::Test {
 public:
  Chat() {
    stage.driver.observer = [this, note = stage.driver.observer](
                                SectorRef sector, const Outputs& outputs, const Changes& changes) {
      note(sector, outputs, changes);
      lines.insert(lines.end(), outputs.frame.chat.begin(), outputs.frame.chat.end());
    };
    stage.cross(di, "field#2");
  }

  Refusal say(Channel channel, const std::string& text = "hello", RecordId to = {}) {
    return stage.order(ada, command::Chat{channel, to, text});
  }

  Stage stage{
      with_rules("chat: {say: {range: 15}, whisper: {every: 30s, burst: 2}, max_length: 200}")};
  RecordId ada = stage.join("Ada");
  RecordId bo = stage.join("Bo", 24, 12);
  RecordId cy = stage.join("Cy", 27, 12);
  RecordId di = stage.join("Di");
  std::vector<ChatLine> lines;
};

TEST_F(Chat, EachChannelHasItsHearers) {
  EXPECT_EQ(say(Channel::party), Refusal::no_party);
  stage.order(ada, command::Invite{di});
  stage.driver.settle();
  stage.order(di, command::AnswerInvitation{true});
  stage.driver.settle();
  for (const Channel channel : {Channel::say, Channel::whisper, Channel::party, Channel::sector})
    ASSERT_EQ(say(channel, "héllo {name} '; --", cy), Refusal::none);
  ASSERT_EQ(lines.size(), 4);
  EXPECT_THAT(lines[0].hearers, UnorderedElementsAre(ada, bo));
  EXPECT_THAT(lines[1].hearers, UnorderedElementsAre(ada, cy));
  EXPECT_THAT(lines[2].hearers, UnorderedElementsAre(ada, di));
  EXPECT_THAT(lines[3].hearers, UnorderedElementsAre(ada, bo, cy));
  EXPECT_EQ(lines[0].text, "héllo {name} '; --");
  EXPECT_EQ(lines[0].speaker_name, "Ada");
  EXPECT_FALSE(lines[0].to);
  EXPECT_EQ(lines[1].to, cy);
}

TEST_F(Chat, NeitherAGateNorALoginNorARestartResetsALimit) {
  const auto whisper = [&] { return say(Channel::whisper, "psst", bo); };
  EXPECT_EQ(whisper(), Refusal::none);
  EXPECT_EQ(whisper(), Refusal::none);
  EXPECT_EQ(whisper(), Refusal::too_fast);
  stage.cross(ada, "field#2");
  stage.order(ada, command::Logout{});
  stage.join("Ada");
  restart(stage, stage.driver.owner_of(ada));
  EXPECT_EQ(whisper(), Refusal::too_fast);
  EXPECT_EQ(say(Channel::say), Refusal::none);
  stage.run(30);
  EXPECT_EQ(whisper(), Refusal::none);
  EXPECT_EQ(whisper(), Refusal::too_fast);
}

TEST_F(Chat, OnlyPlainTextWithinTheLimitsIsHeard) {
  std::string wide;
  for (int character = 0; character < 170; ++character) wide += "語";
  for (const std::string& text :
       {std::string(), std::string(" \u3000\u200B"), std::string("a\u2028b"), std::string("a\nb"),
        std::string("\x1b[2J"), std::string("a\0b", 3), std::string("\xff"), std::string(201, 'a'),
        wide + "語"})
    EXPECT_EQ(say(Channel::say, text), Refusal::malformed) << text;
  EXPECT_EQ(say(Channel::whisper, "me", ada), Refusal::invalid_target);
  EXPECT_EQ(say(Channel::whisper, "nobody"), Refusal::invalid_target);
  EXPECT_TRUE(lines.empty());
  EXPECT_EQ(say(Channel::say, std::string(200, 'a')), Refusal::none);
  EXPECT_EQ(say(Channel::say, wide), Refusal::none);
}

TEST(Channels, OneWithNoBurstIsClosed) {
  Stage stage(with_rules("chat: {sector: {burst: 0}}"));
  EXPECT_EQ(stage.order(stage.join("Ada"), command::Chat{Channel::sector, {}, "hello"}),
            Refusal::not_allowed);
}

}  // namespace
}  // namespace yonder::test
