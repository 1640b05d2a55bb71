#include <fmt/core.h>
#include <gmock/gmock.h>

#include "sim/graph/language/expression.h"
#include "tests/sim/graph/stage/stage.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;

// The value of a constant expression as content would write it, or the mistake.
std::string work_out(const std::string& text) {
  const graph::Vocabulary vocabulary = stage_vocabulary();
  try {
    const graph::Expression value = graph::parse_expression(text, vocabulary, {}, std::nullopt);
    return graph::spell(value.constant, value.type, vocabulary.sets);
  } catch (const graph::Mistake& mistake) {
    return mistake.what();
  }
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(Expression, OperatorsBindAsTheyDoInArithmetic) {
  EXPECT_EQ(work_out("1 + 2 * 3"), "7");
  EXPECT_EQ(work_out("(1 + 2) * 3"), "9");
  EXPECT_EQ(work_out("8 - 4 - 2"), "2");
  EXPECT_EQ(work_out("-2 * -3 + abs(-1) + min(1, 2) * max(3, 4)"), "11");
  EXPECT_EQ(work_out("true or false and false"), "true");
  EXPECT_EQ(work_out("not 1 > 2 and 2 >= 2"), "true");
  EXPECT_EQ(work_out("!true || 1 != 1 && true"), "false");
  EXPECT_EQ(work_out("1 / 0"), "0");
}

TEST(Expression, UnitsSurviveArithmetic) {
  EXPECT_EQ(work_out("1.5s + 500ms"), "2s");
  EXPECT_EQ(work_out("1min * 50%"), "30s");
  EXPECT_EQ(work_out("1h - 59min"), "60s");
  EXPECT_EQ(work_out("3s / 1.5s"), "2");
  EXPECT_EQ(work_out("50% * 50%"), "25%");
  EXPECT_EQ(work_out("40 * 25%"), "10");
  EXPECT_EQ(work_out("1s > 0"), "true");
  EXPECT_EQ(work_out("1ms"), "0.05s");
}

TEST(Expression, AMistakeSaysWhatWasFoundAndWhatBelongs) {
  EXPECT_EQ(work_out("self.health < 0.3"), "cannot compare a fraction (like 30%) and a number");
  EXPECT_EQ(work_out("self.waited > 5"), "cannot compare a duration (like 1.5s) and a number");
  EXPECT_EQ(work_out("x and a"), "found a number where a boolean (true or false) belongs");
  EXPECT_EQ(work_out("self.helth"), "unknown name 'self.helth'; did you mean 'self.health'?");
  EXPECT_EQ(work_out("can_use(mual)"), "unknown skill 'mual'; did you mean 'maul'?");
  EXPECT_EQ(work_out("x = 1"), "found '='; write '==' to compare");
  EXPECT_EQ(work_out("(x > 1"), "found the end where ')' belongs");
  EXPECT_EQ(work_out("a b"), "found 'b' where an operator or the end belongs");
  EXPECT_THAT(work_out("can_use"), HasSubstr("needs its argument 'skill'"));
  EXPECT_THAT(work_out("can_use(maul, nip)"), HasSubstr("too many arguments"));
  EXPECT_THAT(work_out("1 < x < 3"), HasSubstr("found a boolean"));
  EXPECT_THAT(work_out("1 game hour"), HasSubstr("real time with no space"));
  EXPECT_THAT(work_out("3d"), HasSubstr("unknown unit"));
  EXPECT_THAT(work_out("1s * 1s"), HasSubstr("cannot multiply"));
  EXPECT_THAT(work_out("if(a, 1, 1s)"), HasSubstr("cannot choose between"));
}

TEST(Expression, LengthDepthAndSizeAreBounded) {
  EXPECT_THAT(work_out(repeated(" ", 1025)), HasSubstr("longer than 1024 bytes"));
  EXPECT_THAT(work_out(repeated("(", 500)), HasSubstr("nests more than 32 deep"));
  EXPECT_THAT(work_out(repeated("x+", 200) + "x"), HasSubstr("more than 256 terms"));
  EXPECT_THAT(work_out(repeated("9", 400)), HasSubstr("too large"));
  EXPECT_THAT(work_out(repeated("999999999*", 5) + "9"), HasSubstr("too large"));
}

TEST(Expression, ANameWithOddCharactersIsQuotedUnlessItStandsAlone) {
  Stage stage("root: [cast: fire-ball, condition: not can_use('fire-ball') and can_use(maul)]");
  EXPECT_EQ(stage.step(), "Cast2 =success");
}

TEST(Expression, AnyRunOfTokensParsesOrIsAMistake) {
  const std::vector<std::string> pieces{"a",   "x",       "1",    "2s", "5%", "(", ")",
                                        ",",   "-",       "<",    "*",  "'",  "@", "not",
                                        "and", "can_use", "maul", "if", "==", "."};
  const graph::Vocabulary vocabulary = stage_vocabulary();
  int parsed = 0;
  int refused = 0;
  for (Random random; parsed + refused < 20'000;) {
    std::string text;
    while (random.below(5) > 0) text += pieces[random.below(pieces.size())] + " ";
    try {
      graph::parse_expression(text, vocabulary, {}, std::nullopt);
      ++parsed;
    } catch (const graph::Mistake&) {
      ++refused;
    }
  }
  EXPECT_GT(parsed, 500);
  EXPECT_GT(refused, 500);
}

TEST(Expression, RangeChecksAgreeWithComparisonsAtTheirEdges) {
  for (const char* const sign : {"<", "<=", ">", ">=", "==", "!="}) {
    Stage stage(fmt::format("root: {{condition: x {} 2}}", sign));
    for (const char* const text : {"1.9999999", "2", "2.0000002"}) {
      stage.x = std::stof(text);
      const bool expected = work_out(fmt::format("{} {} 2", text, sign)) == "true";
      EXPECT_EQ(stage.step(), expected ? "=success" : "=failure") << text << sign;
    }
  }
}

}  // namespace
}  // namespace yonder::test
