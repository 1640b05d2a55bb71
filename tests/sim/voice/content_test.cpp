// lines.yaml, and what scenes can say of lines.
#include <gmock/gmock.h>

#include "tests/sim/scene/rehearsal.h"
#include "tests/sim/society/village.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Pairs = std::vector<std::pair<std::string, std::string>>;

Sketch with_lines(const std::string& lines, const std::string& languages = "[en, de]") {
  Sketch sketch;
  sketch.append("world.yaml", "languages: " + languages).append("lines.yaml", lines);
  return sketch;
}

std::vector<std::string> warnings_of(const std::string& lines) {
  const ScratchDir folder;
  with_lines(lines).write(folder);
  std::vector<std::string> found;
  for (const auto& warning : formats::load_world(folder.path(), brain::make_vocabulary()).warnings)
    if (warning.file == "lines.yaml")
      found.push_back(std::to_string(warning.line) + ": " + warning.message);
  return found;
}

TEST(Lines, EachMistakeIsReportedOnceWithItsLine) {
  std::string many_variants = "variants: [a";
  for (int count = 0; count < 64; ++count) many_variants += ", a";
  for (const auto& [body, message] : Pairs{
           {"text: {en: 'Hi {who}', de: 'Hallo {wer}'}",
            "'de' has {wer}, but that in 'en' has {who}"},
           {"text: {en: 'Hi {who}', de: Hallo}", "'de' has no parameters"},
           {"text: {de: Hallo}", "no text in 'en'"},
           {"text: {en: Hi, fr: Salut}", "no 'fr' among its 'languages'"},
           {"text: {en: 'Hi {who}', de: 'Hallo {who'}", "braces"},
           {"variants: [{when: time.hour > 3, text: Hi}]", "for when no condition holds"},
           {"variants: []", "for when no condition holds"},
           {"variants: [a, {when: self.kind == wolv, text: b}]", "did you mean 'wolf'"},
           {"variants: [a, {when: self.temperament, text: b}]", "in 'when'"},
           {"cue: vo\n  variants: [a]", "give each variant its own"},
           {"importance: urgent\n  text: a", "urgent"},
           {"duration: 61s\n  text: a", "60s or less"},
           {"answers: {a: b}\n  text: a\n  importance: chatter", "cannot be chatter"},
           {"answers: {a: a, b: b, c: c, d: d, e: e, f: f, g: g, h: h, i: i}\n  text: a", "1 to 8"},
           {many_variants + "]", "up to 64 variants"}}) {
    EXPECT_THAT(errors_of(with_lines("line:\n  " + body)),
                ElementsAre(testing::AllOf(HasSubstr("lines.yaml:2:"), HasSubstr(message))))
        << body;
  }
  EXPECT_THAT(errors_of(with_lines("a: b", "[en, en_US, EN]")),
              testing::UnorderedElementsAre(HasSubstr("language tag"), HasSubstr("listed twice")));
}

TEST(Lines, WhatLacksATranslationOrACueIsAWarning) {
  EXPECT_THAT(warnings_of("a: {text: {en: Hi, de: Hallo}}\ngrunt: {cue: ugh, text: ''}"),
              IsEmpty());
  EXPECT_THAT(
      warnings_of("a: {text: {en: Hi, de: Hallo}}\nb: Bye\nc: {text: Eh, answers: {a: Ay}}"),
      ElementsAre(HasSubstr("2: this text, like 2 more below, has no translation into 'de'")));
  EXPECT_THAT(warnings_of("a: {cue: ugh, text: '', variants: ['']}"),
              ElementsAre(HasSubstr("1: some of this line's variants have a cue")));
}

TEST(Lines, ALineWithNoDurationLastsAsLongAsItTakesToSay) {
  const auto world = with_lines("a: " + std::string(30, 'a')).load();
  EXPECT_EQ(world->lines.begin()->variants.at(0).duration_ticks, 3 * ticks_per_second);
}

TEST(Lines, ATagFindsItsOwnLanguageThenAWiderOneThenTheWorlds) {
  const std::vector<std::string> languages{"en", "pt", "pt-BR", "zh-Hant"};
  for (const auto& [tag, found] : Pairs{{"PT-br", "pt-BR"},
                                        {"pt-PT", "pt"},
                                        {"zh-Hant-TW", "zh-Hant"},
                                        {"zh", "en"},
                                        {"ptx", "en"},
                                        {"", "en"}})
    EXPECT_EQ(languages[language_for(languages, tag)], found) << tag;
}

Sketch talkative() {
  Sketch sketch = village("keeper: {home: near, talk: welcome}", "ann,villager,inn,keeper");
  sketch.append("world.yaml", "languages: [en, de, fr]");
  return sketch.append("lines.yaml", R"(
welcome: {cue: vo/welcome, text: {en: "Hi {player}", de: "Hallo {player}"}}
toll: {text: Pay., answers: {pay: Here.}})");
}

class Scenes : public Rehearsal {
 protected:
  Scenes()
      : Rehearsal(talkative(), R"(actors:
  ann: {person: ann, at: inn}
  ada: {player: hero, at: inn, language: de}
  bo: {player: hero, at: inn, language: fr}
steps:
  - {talk: ann, by: ada}
)") {}
};

TEST_F(Scenes, ACheckOfALineSeesWhatItsListenersClientWould) {
  EXPECT_EQ(
      play(R"(  - expect: {event: line, on: ada, text: Hallo ada, language: de, cue: vo/welcome,
             parameters: {player: ada}, importance: ordinary, cuts_in: false}
  - {talk: ann, by: bo}
  - expect: {event: line, on: bo, text: Hi bo, language: en})"),
      "passes");
  for (const std::string wrong : {"text: Hi ada", "language: en", "importance: chatter",
                                  "cuts_in: true", "parameters: {player: bo}", "on: bo"})
    EXPECT_THAT(play("  - {expect: {event: line, " + wrong + "}, within: 1s}"),
                HasSubstr("7: expected within"));
}

TEST_F(Scenes, TimesCountsOverTheWholeScene) {
  const std::string again = "  - wait: 1s\n  - {talk: ann, by: ada}\n  - wait: 1s\n";
  EXPECT_EQ(play(again + R"(  - expect: {event: line, on: ada, times: 2}
  - expect: {event: line, on: bo, times: 0})"),
            "passes");
  EXPECT_THAT(play(again + "  - {expect: {event: line, times: 1}, within: 1s}"),
              HasSubstr("10: expected within"));
  EXPECT_THAT(play(again + "never: [{event: line, times: {least: 2}}]"), HasSubstr("{times: 2}"));
}

TEST_F(Scenes, AReplyWithNoQuestionIsRefused) {
  EXPECT_EQ(play("  - {reply: pay, by: ada, refused: no_question}"), "passes");
}

TEST_F(Scenes, NamesThatCouldNeverMatchAreErrors) {
  for (const auto& [step, message] :
       Pairs{{"{reply: pey, by: ada}", "unknown answer 'pey'"},
             {"{reply: pay, by: ada, to: welcome}", "unknown answer 'pay'"},
             {"expect: {event: line, line: toll, cue: vo/welcome}", "unknown cue"},
             {"expect: {event: line, language: it}", "unknown language"},
             {"expect: {event: line, parameters: {playr: a}}", "unknown parameter"},
             {"expect: {event: question_closed, end: late}", "'late'"}})
    EXPECT_THAT(load(opening + "  - " + step).errors.at(0).message, HasSubstr(message));
}

}  // namespace
}  // namespace yonder::test
