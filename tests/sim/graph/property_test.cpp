#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "tests/sim/graph/plain_tree.h"

namespace yonder::test {
namespace {

constexpr int ticks_per_graph = 80;

// Facts change now and then, so that actions have time to finish. Gives the ticks that pass.
Tick stir(PlainWorld& world, Random& random) {
  Senses& senses = world.senses;
  for (float* const fact : {&senses.a, &senses.b, &senses.c})
    if (random.below(5) == 0) *fact = 1 - *fact;
  for (float* const fact : {&senses.x, &senses.y})
    if (random.below(5) == 0) *fact = static_cast<float>(random.below(4));
  world.damaged = random.below(6) == 0;
  const Tick ticks = 1 + static_cast<Tick>(random.below(3));
  world.now += ticks;
  return ticks;
}

std::string step_in(Stage& stage, const PlainWorld& world, Tick ticks) {
  static_cast<Senses&>(stage) = world.senses;
  if (world.damaged) stage.send("damaged");
  return stage.step(ticks);
}

std::string random_yaml(PlainNode& root, Random& random) {
  return "blackboard: {n: 0}\nroot: " + grow(root, random, 1 + static_cast<int>(random.below(4)));
}

TEST(RandomGraphs, TheRuntimeAgreesWithAPlainRecursiveInterpreter) {
  std::size_t logged = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    Random random{seed};
    PlainNode root;
    const std::string yaml = random_yaml(root, random);
    Stage stage(yaml);
    PlainWorld world;
    for (int tick = 0; tick < ticks_per_graph; ++tick) {
      const std::string log = step_in(stage, world, stir(world, random));
      ASSERT_EQ(log, step_plainly(root, world)) << "seed " << seed << ", tick " << tick << "\n"
                                                << yaml;
      logged += log.size();
    }
  }
  EXPECT_GT(logged, 500'000) << "the graphs must do something";
}

TEST(RandomGraphs, TracingChangesNothing) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random{~seed};
    PlainNode root;
    const std::string yaml = random_yaml(root, random);
    Stage plain(yaml);
    Stage traced(yaml);
    PlainWorld world;
    for (int tick = 0; tick < ticks_per_graph; ++tick) {
      const Tick ticks = stir(world, random);
      traced.tracing = random.below(2);
      ASSERT_EQ(step_in(plain, world, ticks), step_in(traced, world, ticks)) << yaml;
      ASSERT_EQ(hash_state(plain.state), hash_state(traced.state)) << yaml;
    }
  }
}

// Its leaves mark their ends, so that a log can be balanced.
graph::Vocabulary counting_vocabulary() {
  graph::Vocabulary vocabulary = stage_vocabulary();
  for (const Ref<graph::Leaf> ref : vocabulary.leaves.refs()) {
    graph::Leaf& leaf = vocabulary.leaves[ref];
    if (!leaf.halt) continue;
    leaf.halt = [](graph::Agent& agent) { static_cast<Actor&>(agent).log += ')'; };
    leaf.tick = [](const graph::Call& call) {
      std::string& log = static_cast<Actor&>(call.agent).log;
      if (call.starting) log += '(';
      if (static_cast<float>(++call.scratch) < call.arguments[0]) return graph::Status::running;
      log += ')';
      return static_cast<graph::Status>(call.arguments[1] + 1);
    };
  }
  return vocabulary;
}

TEST(RandomGraphs, EveryLeafThatStartsEitherEndsOrIsToldOnce) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random{seed << 32};
    std::array<PlainNode, 2> roots;
    const GraphFiles files{{"main.yaml", random_yaml(roots[0], random)},
                           {"guest.yaml", random_yaml(roots[1], random)}};
    Stage stage(files, counting_vocabulary());
    PlainWorld world;
    std::ptrdiff_t open = 0;
    for (int tick = 0; tick < ticks_per_graph; ++tick) {
      if (random.below(10) == 0) stage.interrupt("guest");
      if (random.below(20) == 0) end_interruption(stage, stage.state, stage.surroundings);
      std::string log = step_in(stage, world, stir(world, random));
      const bool stops = random.below(20) == 0;
      if (stops) stage.graph.halt(stage, stage.state, stage.surroundings);
      log += stage.take_log();
      open += std::ranges::count(log, '(') - std::ranges::count(log, ')');
      const bool idle = stops || stage.outcome.status != graph::Status::running;
      ASSERT_TRUE(idle ? open == 0 : open >= 0) << "seed " << seed << ", tick " << tick;
    }
  }
}

}  // namespace
}  // namespace yonder::test
