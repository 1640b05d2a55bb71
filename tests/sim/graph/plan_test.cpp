#include <fmt/format.h>
#include <gmock/gmock.h>

#include <optional>

#include "tests/sim/graph/stage/stage.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;

TEST(Plan, ItBacktracksOutOfAMethodWhoseEffectsSpoilALaterStep) {
  Stage stage(R"(
blackboard: {energy: 2}
root: {plan: hunt}
tasks:
  hunt: {methods: [steps: [get_there, strike]]}
  get_there: {methods: [steps: [sprint], steps: [stroll]]}
  sprint: {do: howl, effects: {energy: energy - 2}}
  stroll: {do: walk, effects: {energy: energy - 1}}
  strike: {when: energy > 0, do: bite})");
  EXPECT_EQ(stage.step(), "Walk Bite =success");
  EXPECT_EQ(stage.variable("energy"), "1");
  EXPECT_EQ(stage.step(), "=failure");
}

constexpr const char* approach_and_strike = R"(
root: {plan: {goal: hunt, replan_when: event.called}}
tasks:
  hunt:
    methods:
      - {when: c, steps: [hide]}
      - steps: [approach, strike]
      - steps: [howl]
  approach: {while: y == 0, do: {walk: 3}, effects: {a: true}}
  strike: {when: a and not b, do: bite})";

TEST(Plan, AnEffectOnAFactIsAPredictionThatTheWorldMustBearOut) {
  Stage stage(approach_and_strike);
  EXPECT_EQ(stage.steps(3), "Walk | walk | walk Walk");
  stage.a = 1;
  EXPECT_EQ(stage.steps(2), "walk | walk Bite =success");
}

TEST(Plan, ItIsReplacedAsSoonAsALaterStepCouldNotWork) {
  Stage stage(approach_and_strike);
  stage.step();
  stage.b = 1;
  EXPECT_EQ(stage.step(), "~walk Howl =success");
}

TEST(Plan, AStepIsHaltedWhenItsLastingConditionFails) {
  Stage stage(approach_and_strike);
  stage.step();
  stage.y = 1;
  EXPECT_EQ(stage.step(), "~walk Howl =success");
}

TEST(Plan, ABetterPlanWaitsForAReplanWhichSparesAStepThatStays) {
  Stage stage(approach_and_strike);
  stage.step();
  stage.send("called");
  EXPECT_EQ(stage.step(), "walk");
  stage.c = 1;
  EXPECT_EQ(stage.step(), "walk Hide =success");
  stage.c = 0;
  stage.step();
  stage.c = 1;
  stage.send("called");
  EXPECT_EQ(stage.step(), "~walk Hide =success");
}

TEST(Plan, StepsRunTogetherAndTheirEffectsAddUp) {
  const std::string tasks = R"(
blackboard: {loaded: false, covered: false}
tasks:
  fight: {methods: [steps: [together: [reload, take_cover], shoot]]}
  rash: {methods: [steps: [take_cover, together: [reload, shoot]]]}
  reload: {when: not loaded, do: {rest: 2}, effects: {loaded: true}}
  take_cover: {methods: [steps: [look, duck]]}
  duck: {do: {hide: 3}, effects: {covered: true}}
  shoot: {when: loaded and covered, do: bite}
)";
  EXPECT_EQ(Stage(tasks + "root: {plan: fight}").steps(3),
            "Rest Look Hide | rest hide | hide Bite =success");
  EXPECT_EQ(Stage(tasks + "root: {plan: rash}").step(), "=failure");
}

TEST(Plan, ALaterStepIsDecomposedWhenItIsReached) {
  Stage stage(R"(
root: {plan: hunt}
tasks:
  hunt: {methods: [steps: [walk: 2, later: attack]]}
  attack: {methods: [{when: a, steps: [bite]}]})");
  EXPECT_EQ(stage.step(), "Walk");
  stage.a = 1;
  EXPECT_EQ(stage.step(), "walk Bite =success");
}

TEST(Plan, ARecursiveDomainMakesALongPlanWhoseStepsAreTrees) {
  Stage stage(R"(
blackboard: {ore: 0}
root: {plan: {goal: work, max_length: 64}}
tasks:
  work: {methods: [{when: ore >= 20, steps: [rest]}, {steps: [dig, work]}]}
  dig: {do: [look, bite: 2], effects: {ore: ore + 1}})");
  stage.tracing = true;
  stage.steps(3);
  const std::vector<graph::Explanation::Step> steps = stage.explain().plans.at(0).steps;
  ASSERT_EQ(steps.size(), 21);
  EXPECT_TRUE(steps[1].done && !steps[2].done);
  EXPECT_EQ(steps[0].task + " " + steps[20].task, "dig rest");
  EXPECT_THAT(stage.steps(18), testing::EndsWith("bite Rest =success"));
}

TEST(Plan, AFailedStepIsReplannedAFewTimes) {
  EXPECT_EQ(Stage("root: {plan: {goal: {bite: {ends: failure}}, retries: 2}}").steps(3),
            "Bite | Bite | Bite =failure");
}

TEST(Plan, ASearchThatOutrunsItsBudgetIsAnError) {
  Stage stage("{root: {plan: spin}, tasks: {spin: {methods: [steps: [spin], steps: [spin]]}}}");
  EXPECT_EQ(stage.step(), "=error");
  EXPECT_EQ(stage.outcome.failed->path, "plan");
}

TEST(Plan, PlannersWaitWhileTheSectorsBudgetIsSpent) {
  Stage stage("{root: {plan: go}, tasks: {go: {methods: [steps: [walk, bite]]}}}");
  stage.surroundings.plan_steps_left = 0;
  EXPECT_EQ(stage.step(), "");
  stage.surroundings.plan_steps_left = 10;
  EXPECT_EQ(stage.step(), "Walk Bite =success");
  EXPECT_EQ(stage.surroundings.plan_steps_left, 7);
}

TEST(Plan, ACycleThroughLaterIsRefused) {
  EXPECT_THAT(errors_in("{root: {plan: go}, tasks: {go: {methods: [steps: [walk, later: go]]}}}"),
              HasSubstr("a cycle: the plan for 'go' holds another plan for it"));
}

// A task needs `n` to be at least `needs`. Tasks name only those that come after them.
struct ToyTask {
  struct Method {
    int needs = 0;
    std::vector<std::size_t> steps;
  };
  std::vector<Method> methods;
  int needs = 0;
  int adds = 0;
};

std::optional<std::string> plan_plainly(const std::vector<ToyTask>& tasks,
                                        std::vector<std::size_t> agenda, int n) {
  if (agenda.empty()) return "";
  const std::size_t first = agenda.front();
  agenda.erase(agenda.begin());
  for (const ToyTask::Method& method : tasks[first].methods) {
    std::vector<std::size_t> longer = method.steps;
    longer.insert(longer.end(), agenda.begin(), agenda.end());
    if (n < method.needs) continue;
    if (std::optional<std::string> plan = plan_plainly(tasks, longer, n)) return plan;
  }
  if (!tasks[first].methods.empty() || n < tasks[first].needs) return std::nullopt;
  const std::optional<std::string> rest = plan_plainly(tasks, agenda, n + tasks[first].adds);
  return rest ? std::optional(fmt::format("Cast{} {}", first % 3, *rest)) : std::nullopt;
}

std::string make_toy_domain(std::vector<ToyTask>& tasks, Random& random) {
  const auto small = [&] { return static_cast<int>(random.below(5)) - 2; };
  std::string yaml =
      "blackboard: {n: 0}\nroot: {plan: {goal: t0, budget: 10000, max_length: 256}}\ntasks:\n";
  for (std::size_t at = 0; at < tasks.size(); ++at) {
    ToyTask& task = tasks[at] = {{}, small(), small()};
    if (at >= 3) {
      const std::vector<std::string> skills{"nip", "maul", "fire-ball"};
      yaml += fmt::format("  t{}: {{when: n >= {}, do: {{cast: {}}}, effects: {{n: n + {}}}}}\n",
                          at, task.needs, skills[at % 3], task.adds);
      continue;
    }
    yaml += fmt::format("  t{}:\n    methods:\n", at);
    task.methods.resize(1 + random.below(3));
    for (ToyTask::Method& method : task.methods) {
      method = {small() - 1, std::vector<std::size_t>(1 + random.below(3))};
      for (std::size_t& step : method.steps) step = at + 1 + random.below(tasks.size() - at - 1);
      yaml += fmt::format("      - {{when: n >= {}, steps: [t{}]}}\n", method.needs,
                          fmt::join(method.steps, ", t"));
    }
  }
  return yaml;
}

TEST(Plan, ItFindsThePlanThatAPlainSearchFindsInRandomDomains) {
  int plans = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random{seed};
    std::vector<ToyTask> tasks(7);
    const std::string yaml = make_toy_domain(tasks, random);
    const std::optional<std::string> plan = plan_plainly(tasks, {0}, 0);
    ASSERT_EQ(Stage(yaml).step(), plan ? *plan + "=success" : "=failure") << yaml;
    plans += plan.has_value();
  }
  EXPECT_GT(plans, 60);
  EXPECT_LT(plans, 240);
}

}  // namespace
}  // namespace yonder::test
