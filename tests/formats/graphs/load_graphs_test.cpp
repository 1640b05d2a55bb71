#include "formats/graphs/load_graphs.h"

#include <gmock/gmock.h>

#include "tests/support/files.h"

namespace yonder::formats {
namespace {

struct Beast : graph::Agent {
  bool ready = false;
  std::string log;
};

graph::Vocabulary beast_vocabulary() {
  const graph::Parameter skill{"skill", graph::Type::name, {}, "skill"};
  graph::Vocabulary vocabulary;
  vocabulary.facts.add({"can_use",
                        graph::Type::boolean,
                        [](const graph::Agent& agent, std::span<const float> arguments) {
                          return static_cast<float>(static_cast<const Beast&>(agent).ready &&
                                                    arguments[0] == 1);
                        },
                        {skill}});
  vocabulary.leaves.add({"use_skill", {skill}, [](const graph::Call& call) {
                           static_cast<Beast&>(call.agent).log += "use ";
                           return graph::Status::success;
                         }});
  vocabulary.leaves.add({"wander",
                         {{"radius"}},
                         [](const graph::Call& call) {
                           static_cast<Beast&>(call.agent).log += "wander ";
                           return graph::Status::running;
                         },
                         [](graph::Agent& agent) { static_cast<Beast&>(agent).log += "halt "; }});
  return vocabulary;
}

TEST(LoadGraphs, ARuleHaltsTheActionThatItDisplacesBeforeItActs) {
  const test::ScratchDir folder;
  folder.write("graphs/wolf.yaml", R"(root:
  rules:
    - when: can_use(maul) and not 1s < 500ms
      do: {use_skill: {skill: maul}}
    - do:
        sequence:
          - wait: {for: 1s}
          - wander: {radius: 6}
)");
  World world;
  world.skills.add({.name = "bite"});
  world.skills.add({.name = "maul"});
  Diagnostics diagnostics;
  load_graphs(folder.path(), beast_vocabulary(), world, diagnostics);
  ASSERT_EQ(diagnostics.error_count(), 0) << diagnostics.errors().front().message;

  const graph::Graph& wolf = world.graphs[world.graphs.find("wolf")].graph;
  graph::State state = wolf.make_state();
  Beast beast;
  Random random;
  for (const Tick now : {0, 19, 20}) wolf.tick(beast, state, now, random);
  beast.ready = true;
  wolf.tick(beast, state, 21, random);
  EXPECT_EQ(beast.log, "wander halt use ");
}

}  // namespace
}  // namespace yonder::formats
