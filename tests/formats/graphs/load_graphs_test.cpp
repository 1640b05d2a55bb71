#include <gmock/gmock.h>

#include "tests/sim/graph/stage/stage.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;

TEST(LoadGraphs, AGraphWithErrorsKeepsItsNameAndRaisesNoMoreInThoseThatUseIt) {
  const LoadedGraphs loaded = load({{"broken.yaml", "root: [walk"},
                                    {"user.yaml", "root: broken"},
                                    {"heir.yaml", "extends: broken"},
                                    {".hidden.yaml", "nonsense"}});
  EXPECT_THAT(loaded.errors, testing::StartsWith("broken.yaml:"));
  EXPECT_EQ(std::ranges::count(loaded.errors, '\n'), 1);
  EXPECT_EQ(loaded.graphs.size(), 3);
}

TEST(LoadGraphs, TwoFilesCannotGiveOneName) {
  EXPECT_THAT(load({{"wolf.yaml", "root: walk"},
                    {"wolf.xml", "<root><BehaviorTree><walk/></BehaviorTree></root>"}})
                  .errors,
              HasSubstr("wolf.yaml:1: an XML file has given a graph the name 'wolf' already"));
}

TEST(LoadGraphs, ControlCharactersStayOutOfMessages) {
  EXPECT_EQ(errors_in(R"(root: {condition: "\e[2J"})"),
            "main.yaml:1: in 'when': cannot read '?[2J'\n");
}

// Whatever one character's loss makes of a rich file, it is reported or it runs.
TEST(LoadGraphs, ADamagedFileIsReportedOrRuns) {
  const std::string whole = R"(blackboard: {n: 0}
signals: [bow]
subgraphs: {twice: {parameters: {do: {type: node}}, root: [do, do]}}
tasks:
  go: {methods: [{when: a, steps: [together: [dig, walk], later: dig]}, steps: [dig]]}
  dig: {do: bite, while: n < 9, effects: {n: n + 1}}
root:
  machine:
    transitions: [{on: bow, to: two.in}]
    states:
      one: {do: {rules: [draw: [{weight: 2, do: {plan: go}}]]}, transitions: [{after: 0s, to: two}]}
      two: {states: {in: {do: {desires: {among: {d: {score: 1, do: {twice: [look]}}}}}}}}
)";
  ASSERT_EQ(errors_in(whole), "");
  int reported = 0;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    const std::string damaged = std::string(whole).erase(at, 1);
    if (errors_in(damaged).empty())
      Stage(damaged).steps(3);
    else
      ++reported;
  }
  EXPECT_GT(reported, 300);
}

}  // namespace
}  // namespace yonder::test
