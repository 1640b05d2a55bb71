#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "tests/sim/graph/plain_tree.h"

namespace {
std::size_t allocations = 0;
}

void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* const memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept {
  std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
  std::free(memory);
}

namespace yonder::test {
namespace {

std::size_t allocations_in_ticks(const std::string& yaml, bool tracing) {
  Stage stage(yaml);
  stage.log.reserve(1 << 16);
  const std::size_t before = allocations;
  for (int tick = 0; tick < 50; ++tick) {
    stage.log.clear();
    stage.a = static_cast<float>(stage.random.below(2));
    stage.x = static_cast<float>(stage.random.below(4));
    ++stage.surroundings.now;
    stage.graph.send(stage.state, "damaged");
    stage.graph.tick(stage, stage.state, stage.surroundings, tracing ? &stage.trace : nullptr);
  }
  return allocations - before;
}

TEST(Allocation, AnUntracedTickMakesNone) {
  const std::string planner = R"(
root: {plan: go}
tasks: {go: {methods: [{when: a, steps: [together: [walk: 2, bite]]}, steps: [later: rest]]}})";
  EXPECT_GT(allocations_in_ticks(planner, true), 0);
  EXPECT_EQ(allocations_in_ticks(planner, false), 0);
  for (Random random; const int depth : {2, 3, 3, 4, 4, 4, 4, 4, 5, 5}) {
    PlainNode root;
    const std::string yaml = "blackboard: {n: 0}\nroot: " + grow(root, random, depth);
    EXPECT_EQ(allocations_in_ticks(yaml, false), 0) << yaml;
  }
}

}  // namespace
}  // namespace yonder::test
