// YAML, tables, and the values in both.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "formats/table.h"
#include "formats/yaml.h"
#include "sim/core/random.h"

namespace yonder::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using namespace std::string_literals;

std::string flatten(const Node& node) {
  std::string text = node.key.empty() ? "" : node.key + "=";
  if (node.shape == Shape::scalar) return text + node.text;
  text += "(";
  for (const Node& child : node.children) text += (text.ends_with('(') ? "" : " ") + flatten(child);
  return text + ")";
}

std::vector<std::string> lines_of(const Diagnostics& diagnostics) {
  std::vector<std::string> lines;
  for (const Diagnostic& error : diagnostics.errors())
    lines.push_back(std::to_string(error.line) + ": " + error.message);
  return lines;
}

// These two give the tree, or else its first error.
std::string yaml(const std::string& text) {
  Diagnostics diagnostics;
  const std::optional<Node> tree = parse_yaml(text, "a.yaml", diagnostics);
  return diagnostics.error_count() > 0 ? lines_of(diagnostics).front() : flatten(tree.value());
}

std::string table(const std::string& text, const std::string& code_page = {}) {
  Diagnostics diagnostics;
  const std::optional<Table> read = parse_table(text, "a.csv", "name", diagnostics, code_page);
  return diagnostics.error_count() > 0 ? lines_of(diagnostics).front() : flatten(read.value().rows);
}

TEST(Yaml, EveryEncodingAndLineEndGivesTheSameTree) {
  for (const std::string& text : {"a: 1\nb: é\n"s,
                                  "\xEF\xBB\xBF"
                                  "a: 1\r\nb: é"s,
                                  "---\na: 1\rb: é\r"s,
                                  "\xFF\xFE"
                                  "a\0:\0 \0"
                                  "1\0\n\0b\0:\0 \0\xE9\0"s})
    EXPECT_EQ(yaml(text), "(a=1 b=é)");
  EXPECT_THAT(yaml("a: 1\nb: \xE9\n"), StartsWith("2: this line is not UTF-8"));
}

TEST(Yaml, OwnKeysWinOverMergedOnesAndEarlierMergesOverLater) {
  EXPECT_EQ(yaml("- &a {x: 1, y: 1}\n- &b {y: 2, z: 2}\n- {<<: [*a, *b], x: 3}"),
            "((x=1 y=1) (y=2 z=2) (x=3 y=1 z=2))");
}

TEST(Yaml, WhatCouldBeMisreadIsAnError) {
  EXPECT_EQ(yaml("a: 1\nb: 2\na: 3"), "3: duplicate key 'a'; it is also on line 1");
  EXPECT_THAT(yaml("a: 1\n---\nb: 2"), HasSubstr("a second document"));
  EXPECT_THAT(yaml("a: !ready now"), HasSubstr("as a tag"));
  EXPECT_THAT(yaml("a: \"open\nb: 2\n"), HasSubstr("cannot read this as YAML"));
  EXPECT_THAT(yaml("a:\n\tb: 2\n"), HasSubstr("not tabs"));
  EXPECT_THAT(yaml("a:\n  b:8\n  c: 2\n"), HasSubstr("line 2 may need a space after its colon"));
  EXPECT_THAT(yaml("a:\n  b：8\n  c: 2\n"), HasSubstr("line 2 has a full-width colon"));
  EXPECT_THAT(yaml("a:\n  text:Farewell\n"), StartsWith("2: 'text:Farewell' needs a space"));
  EXPECT_THAT(yaml("a: {coin:20}"), StartsWith("1: 'coin:20' needs a space"));
  EXPECT_EQ(yaml("a:\n  8:00\nb:\n  'c:d'\ne: f:g\nh:\n  http://i"),
            "(a=8:00 b=c:d e=f:g h=http://i)");
  EXPECT_THAT(yaml("a:\n  b: 8\n c: 2\n"), testing::Not(HasSubstr("its colon")));
  EXPECT_THAT(yaml(", a"), HasSubstr("stray text"));
}

TEST(Yaml, DepthAndAliasesAreBounded) {
  EXPECT_THAT(yaml(std::string(10'000, '[') + std::string(10'000, ']')), HasSubstr("nests over"));
  EXPECT_THAT(yaml("&a [*a]"), HasSubstr("inside its own anchor"));
  std::string doubling = "- &a0 [x]\n";
  for (int level = 1; level < 40; ++level)
    doubling += fmt::format("- &a{} [*a{}, *a{}]\n", level, level - 1, level - 1);
  EXPECT_THAT(yaml(doubling), HasSubstr("too large"));
}

TEST(Fields, EveryMistakeIsReportedOnceOnItsOwnLine) {
  Diagnostics diagnostics;
  const Node tree =
      parse_yaml("helth: 5\nspeed: nan\nwait: 3\ncount: 2.5\nshare: 0.3\nok: 7", "a", diagnostics)
          .value();
  {
    Fields fields(Value(tree, diagnostics));
    EXPECT_FALSE(fields.required("health"));
    EXPECT_FALSE(fields.required("colour"));
    EXPECT_FALSE(fields.optional("speed").number(0, 9));
    EXPECT_FALSE(fields.optional("wait").duration());
    EXPECT_FALSE(fields.optional("count").integer(0, 9));
    EXPECT_FALSE(fields.optional("share").fraction());
    EXPECT_EQ(fields.optional("ok").integer(0, 9), 7);
  }
  EXPECT_THAT(
      lines_of(diagnostics),
      ElementsAre("1: 'colour' is missing", "1: unknown key 'helth'; did you mean 'health'?",
                  "2: 'speed' must be a number from 0 to 9, not 'nan'", HasSubstr("bare number"),
                  StartsWith("4: 'count' must be a whole"),
                  StartsWith("5: 'share' must be a percentage")));
}

TEST(Diagnostics, AreBoundedAndPlain) {
  Diagnostics diagnostics;
  for (int line = 1; line < 5000; ++line) diagnostics.error({"a", line}, quote("\x1b[2J"));
  EXPECT_EQ(diagnostics.errors().size(), Diagnostics::max_kept + 1);
  EXPECT_EQ(diagnostics.errors().front().message, R"('\x1b[2J')");
  EXPECT_THAT(diagnostics.errors().back().message, HasSubstr("there is more"));
  EXPECT_EQ(quote("волк\n"), R"('волк\n')");
  EXPECT_EQ(quote("\u0085"), R"('\xc2\x85')");
}

TEST(Scalars, EitherClockConvertsThroughTheCalendar) {
  const Calendar calendar{.rate = 30};
  EXPECT_EQ(parse_duration("2min").value().span(calendar), game_hour);
  EXPECT_EQ(parse_duration("30 game minutes").value().ticks(calendar), 60 * ticks_per_second);
  EXPECT_EQ(parse_duration("1.5 game days").value().span(calendar), 36 * game_hour);
  EXPECT_EQ(parse_duration("1ms").value().ticks(calendar), 1);
  for (const char* unclear : {"5", "5m", "2 days", "-1s", "1h30min", "s", "1e99s", "9999999h"})
    EXPECT_FALSE(parse_duration(unclear)) << unclear;
}

TEST(Scalars, TimesOfDayReadAsSpreadsheetsWriteThem) {
  for (const char* text : {"18:30", "18:30:00", "6:30 PM", "06:30:00 pm", "6:30\u202Fp.m."})
    EXPECT_EQ(parse_time_of_day(text), 1110 * game_minute) << text;
  EXPECT_EQ(parse_time_of_day("12:00 AM"), GameSpan{});
  EXPECT_EQ(parse_time_of_day("8 PM"), 20 * game_hour);
  for (const char* wrong : {"24:00", "8", "8:5", "8:60", "13:00 PM", "0.75", "-1:00"})
    EXPECT_FALSE(parse_time_of_day(wrong)) << wrong;
}

TEST(Table, EveryDialectGivesTheSameRows) {
  for (const char* text :
       {"name,run_speed\nrat,4\n", "\xEF\xBB\xBFName;Run Speed\r\n;\r\n\"rat\"; 4 \r\n",
        "\nNAME\tnotes\trun-speed\t\nrat\t\t4\t", "sep=;\nname;run_speed;#why\nrat;4;a, b",
        "Rats, and more;\n;\n\"Name\";\"Run\n speed\"\nrat;4",
        "# a; b; c, d, e\nname,run  speed\nrat,4"})
    EXPECT_EQ(table(text), "((name=rat run_speed=4))") << text;
}

TEST(Table, ATitleThatIsNotMarkedAsOneGetsAWarning) {
  Diagnostics diagnostics;
  parse_table("Beasts\n# second draft\nsize;name\n4;rat", "a.csv", "name", diagnostics);
  EXPECT_EQ(diagnostics.error_count(), 0U);
  EXPECT_THAT(diagnostics.warnings(), ElementsAre(testing::Field(&Diagnostic::line, 1)));
}

TEST(Table, ACodePageIsReadOnlyWhenItIsNamed) {
  const std::string wolf = "name\n\xE2\xEE\xEB\xEA";
  EXPECT_THAT(table(wolf), HasSubstr("'code_page: windows-1251'"));
  EXPECT_EQ(table(wolf, "windows-1251"), "((name=волк))");
  EXPECT_EQ(table("name\nволк", "windows-1251"), "((name=волк))");
  EXPECT_EQ(table("name\n\x98\x54\x81\x40", "cp932"), "((name=狼))");
  EXPECT_THAT(table("name\n\x98", "windows-1251"), HasSubstr("or in windows-1251"));
  EXPECT_TRUE(is_code_page("GBK"));
  for (const char* wrong : {"", "klingon", "utf-16", "cp1251//IGNORE"})
    EXPECT_FALSE(is_code_page(wrong)) << wrong;
}

TEST(Table, ACommaInANumberIsDecimalUnlessItCouldBeSomethingElse) {
  Diagnostics diagnostics;
  const Table read = parse_table("name;a;b;c;d;e;f\nrat;-1,5;2,5\u00A0%;0,250s;1,250;3,5;3, 5",
                                 "a.csv", "name", diagnostics)
                         .value();
  const auto cell = [&](int column) {
    return Value(read.rows.children[0].children[column], diagnostics);
  };
  EXPECT_EQ(cell(1).number(-9, 9), -1.5F);
  EXPECT_EQ(cell(2).fraction(), 0.025F);
  EXPECT_EQ(cell(3).duration().value().seconds, 0.25);
  EXPECT_FALSE(cell(4).number(0, 9999));
  EXPECT_TRUE(cell(5).items().empty());
  EXPECT_EQ(cell(6).items().size(), 2U);
  EXPECT_THAT(lines_of(diagnostics),
              ElementsAre(HasSubstr("or a thousands mark"), HasSubstr("one number or two")));
}

TEST(Table, LinesCountBlankRowsAndBreaksInsideCells) {
  EXPECT_THAT(table("name,notes\n\na,\"x\ny\"\nb,1,2"), StartsWith("5: '2' is in column 3"));
  EXPECT_THAT(table("name,size\na,1\n\"b,2\nc,3\n"), StartsWith("3: a quote in this row"));
}

TEST(Table, WhatCouldBeMisreadIsAnError) {
  EXPECT_THAT(table("name,a,b\nrat,4"), StartsWith("2: this row has 2 cells"));
  EXPECT_THAT(table("name,a,A\nrat,4,5"), StartsWith("1: there are two columns 'a'"));
  EXPECT_THAT(table("nome,a\nrat,4"), StartsWith("1: a row must name"));
  EXPECT_THAT(table("bat,3\nname,a\nrat,4"), StartsWith("1: this row is above the header"));
  EXPECT_THAT(table("name;health\nrat;1.250"), HasSubstr("thousands mark"));
  EXPECT_THAT(table("name\twait\nrat\t1.500ms"), HasSubstr("thousands mark"));
  EXPECT_THAT(table(""), HasSubstr("is empty"));
}

TEST(Table, AnyNameSurvivesBeingWrittenAndIsNeverAFormula) {
  constexpr std::string_view letters = "=+-@'\",;a1#:{&*\\";
  Random random;
  for (int round = 0; round < 300; ++round) {
    std::string name(1 + random.below(4), ' ');
    for (char& letter : name) letter = letters[random.below(letters.size())];
    const std::string cell = to_cell(name);
    ASSERT_EQ(table("name\n" + cell), "((name=" + name + "))");
    ASSERT_NE(cell.find_first_of("=+-@"), cell.starts_with('"') ? 1 : 0) << cell;
    ASSERT_EQ(yaml("{a: " + to_yaml_scalar(name) + "}"), "(a=" + name + ")");
  }
}

}  // namespace
}  // namespace yonder::formats
