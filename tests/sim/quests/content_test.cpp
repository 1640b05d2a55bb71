// What `check` says of a quest's file.
#include "tests/sim/quests/parish.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;

constexpr const char* sound_tale = R"(title: Tale
scope: world
sector: near
lasts: 1 game day
fails: cold
cast:
  lead: {from: hand, if_dead: fail}
  decoy: {like: lead, if_dead: recast}
groups: {both: [lead, decoy]}
plot:
  - {lock: both, place: cave, for: 1 game hour}
  - gather: lead
stages:
  one: {text: "See {both}.", objectives: {see: {talk: both, text: Talk, clue: note}}, end: cold}
clues: {note: A note.}
dialogue:
  offer: {with: keeper, offer: true, say: Well., choices: {yes: {text: Yes., begin: true}}}
endings: {cold: {text: Cold.}}
)";

std::string said_of(const std::string& before, const std::string& after) {
  std::string tale = sound_tale;
  tale.replace(tale.find(before), before.size(), after);
  std::string said;
  for (const auto sort : {&formats::LoadedWorld::errors, &formats::LoadedWorld::warnings})
    for (const std::string& complaint : complaints_about(parish(tale), sort))
      if (complaint.starts_with("quests/")) said += complaint + "\n";
  return said;
}

TEST(QuestFiles, ASoundOneDrawsNoComplaint) {
  EXPECT_EQ(said_of("Tale", "Tale"), "");
}

TEST(QuestFiles, EachMistakeIsNamedWithItsLine) {
  for (const auto& [before, after, complaint] : std::vector<std::array<const char*, 3>>{
           {"with: keeper", "with: ann", ":17: 'ann' is a person, who may die"},
           {"from: hand,", "from: {hnad: 3},", ":7: unknown role 'hnad'; did you mean 'hand'?"},
           {", if_dead: fail", "", "'if_dead'"},
           {"fails: cold\n", "", "'fails'"},
           {"scope: world", "scope: player", "'plot' needs 'scope: world'"},
           {"from: hand,", "from: hand, role: keeper,", ":7: 'role' must be a membership"},
           {"from: hand,", "from: hand, routine: miller,", ":7: this role has no rows"},
           {"lock: both", "lock: decoy", ":12: no earlier step locks 'lead'"},
           {", for: 1 game hour", "", "'for'"},
           {"gather: lead", "gahter: lead", ":12: unknown step 'gahter'"},
           {"{both}", "{lead.age}", ":14: in {lead.age}: unknown detail 'age'"},
           {"{both}", "{self}", ":14: in {self}: the journal can name only"},
           {"Well.", "\"{hand.predecessor}\"", "the role is a membership"},
           {"talk: both", "talk: both, reach: inn", ":14: an objective needs exactly one"},
           {"offer: true", "offer: true, when: has_clue(nose)", ":17: in 'when'"},
           {"talk: both", "talk: lead", ":14: this tells 'lead' from the decoy 'decoy'"},
           {", end: cold", "", ":14: nothing leads out of this stage"},
           {", clue: note", "", ":15: nothing gives this clue"},
           {", begin: true", "", "no offer leads to 'begin: true'"},
           {"from: hand,", "from: ann,", ":7: 'ann' is a person"},
           {"from: hand,", "from: mourner,", ":7: nobody who lives in the quest's sector"},
           {"gather: lead", "wait: 1 game day", "a run ends before its plot does"},
           {"text: Talk", "text: {lead}", ":14: a text that begins with a brace needs quotes"},
           {"clues:", "  two: {text: Two, stage: two}\nclues:",
            ":15: this stage has nothing to do"},
           {sound_tale, "[]", "quests/tale.yaml:1:"},
           {sound_tale, "# nothing", "quests/tale.yaml:1:"}}) {
    EXPECT_THAT(said_of(before, after), HasSubstr(complaint)) << after;
  }
}

TEST(QuestFiles, APartThatMayStayDeadMustNotStrandAStageOrDoAnErrand) {
  EXPECT_THAT(complaints_about(parish(R"(title: Tale
sector: near
fails: cold
cast: {lead: {from: hand, if_dead: carry_on}}
stages: {one: {text: One, objectives: {it: {bring: {coin: 1}, to: lead, text: Bring}}}}
dialogue: {last: {with: lead, end: cold}}
endings: {cold: {text: Cold.}})"),
                               &formats::LoadedWorld::warnings),
              testing::IsSupersetOf({HasSubstr("whose death would strand it"),
                                     HasSubstr("would count as doing 'it'")}));
}

TEST(KnowledgeSettings, ALineMayUseOnlyWhatItsAnswerGives) {
  Sketch sketch = parish();
  std::string& lines = sketch.files["lines.yaml"];
  lines.replace(lines.find("nobody\n"), 6, "\"{killer}\"");
  EXPECT_THAT(
      errors_of(sketch),
      testing::ElementsAre(HasSubstr("this line has {killer}, and 'saw_nobody' gives only")));
}

}  // namespace
}  // namespace yonder::test
