#include <gmock/gmock.h>

#include <cstdlib>

#include "formats/graphs/nodes_model.h"
#include "tests/sim/graph/stage/stage.h"
#include "tests/support/files.h"

namespace yonder::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

GraphFiles tree(const std::string& node, const std::string& other_trees = "") {
  return {{"main.xml", "<root BTCPP_format=\"4\">\n<BehaviorTree ID=\"Main\">\n" + node +
                           "\n</BehaviorTree>" + other_trees + "</root>"}};
}

TEST(Xml, StandardNodesKeepTheirMeaning) {
  const std::string fail = R"(<bite ends="failure"/>)";
  const std::string slow = R"(<walk ticks="2"/>)";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"<Sequence><look/>" + slow + "</Sequence>", "Look Walk | walk =success"},
      {"<ReactiveSequence><look/>" + slow + "</ReactiveSequence>",
       "Look Walk | Look walk =success"},
      {"<SequenceWithMemory><look/>" + fail + "</SequenceWithMemory>",
       "Look Bite =failure | Bite =failure"},
      {"<Fallback>" + fail + slow + "</Fallback>", "Bite Walk | walk =success"},
      {"<ReactiveFallback>" + fail + slow + "</ReactiveFallback>",
       "Bite Walk | Bite walk =success"},
      {R"(<Parallel success_count="-2" failure_count="2">)" + fail + slow + "</Parallel>",
       "Bite Walk | walk =success"},
      {"<ParallelAll>" + fail + slow + "</ParallelAll>", "Bite Walk | walk =failure"},
      {"<IfThenElse>" + fail + "<look/>" + slow + "</IfThenElse>", "Bite Walk | walk =success"},
      {"<WhileDoElse><look/>" + slow + "</WhileDoElse>", "Look Walk | Look walk =success"},
      {R"(<Switch2 variable="{x}" case_1="1" case_2="0"><look/>)" + slow + "<rest/></Switch2>",
       "Walk | walk =success"},
      {"<Inverter><ForceSuccess><AlwaysFailure/></ForceSuccess></Inverter>", "=failure | =failure"},
      {R"(<Repeat num_cycles="2"><Action ID="look"/></Repeat>)", "Look | Look =success"},
      {R"(<RetryUntilSuccessful num_attempts="-1">)" + fail + "</RetryUntilSuccessful>",
       "Bite | Bite"},
      {"<KeepRunningUntilFailure>" + slow + "</KeepRunningUntilFailure>", "Walk | walk Walk"},
      {R"(<Timeout msec="50">)" + slow + "</Timeout>", "Walk | ~walk =failure"},
      {R"(<Delay delay_msec="50"><look/></Delay>)", " | Look =success"},
      {"<Fallback><RunOnce><look/></RunOnce><rest/></Fallback>", "Look =success | Rest =success"},
      {R"(<Precondition if="a" else="RUNNING"><look/></Precondition>)", " | "},
      {R"(<cooldown for="1s"><look ticks=""/></cooldown>)", "Look =success | =failure"},
  };
  for (const auto& [xml, log] : cases) EXPECT_EQ(Stage(tree(xml)).steps(2), log) << xml;
}

TEST(Xml, ScriptsAndPortsShareABlackboard) {
  Stage stage(tree(R"(<Sequence>
    <Script code="pause := 50; pause *= 1 + 1"/>
    <measure into="{seen}"/>
    <SetBlackboard output_key="copy" value="{seen}"/>
    <Sleep msec="{pause}"/>
    <ScriptCondition code="copy == 2 &amp;&amp; !a"/>
    <walk ticks="{copy}"/>
  </Sequence>)"));
  stage.x = 2;
  EXPECT_EQ(stage.steps(4), " |  | Walk | walk =success");
}

TEST(Xml, PreAndPostConditionsWrapAnyNode) {
  Stage stage(tree(R"(<Sequence>
    <RunOnce><Script code="wins := 0; ends := 0; halts := 0"/></RunOnce>
    <look _skipIf="a" _onSuccess="wins += 1"/>
    <bite _successIf="a" _failureIf="b" _post="ends += 1"/>
    <walk ticks="9" _while="!a" _onHalted="halts += 1"/>
  </Sequence>)"));
  EXPECT_EQ(stage.step(), "Look Bite Walk");
  stage.a = 1;
  EXPECT_EQ(stage.steps(2), "~walk =success | =success");
  stage.b = 1;
  EXPECT_EQ(stage.step(), "=failure");
  EXPECT_EQ(stage.variable("wins") + stage.variable("ends") + stage.variable("halts"), "131");
}

TEST(Xml, ASubtreeHasItsOwnVariablesExceptThoseRemapped) {
  Stage stage(tree(R"(<Sequence>
    <Script code="own := 1; total := 0; step := 100; blow := 0"/>
    <SubTree ID="Add" sum="{total}" step="5" blow="maul" result="{first}"/>
    <SubTree ID="Add" sum="{total}" step="{=}" blow="nip" result="{second}"/>
    <SubTree ID="Bump" _autoremap="true"/>
  </Sequence>)",
                   R"(<BehaviorTree ID="Add"><Sequence>
    <Script code="own := 7; sum += step; result := sum; @blow += 1"/><cast skill="{blow}"/>
  </Sequence></BehaviorTree>
  <BehaviorTree ID="Bump"><Script code="own += 1"/></BehaviorTree>)"));
  EXPECT_EQ(stage.step(), "Cast1 Cast0 =success");
  EXPECT_EQ(stage.variable("own") + " " + stage.variable("first") + " " + stage.variable("second") +
                " " + stage.variable("blow"),
            "2 5 105 2");
}

TEST(Xml, XmlAndYamlUseEachOther) {
  Stage stage(GraphFiles{
      {"greet.yaml", "{parameters: {times: 1}, root: {howl: times}}"},
      {"drawn.xml", R"(<root><include path="parts/part.xml"/><BehaviorTree ID="Drawn">
         <Sequence><look name="first"/><SubTree ID="Part"/></Sequence></BehaviorTree></root>)"},
      {"parts/part.xml",
       R"(<root><BehaviorTree ID="Part"><SubTree ID="greet" times="2"/></BehaviorTree></root>)"},
      {"changed.yaml", "{extends: drawn, overrides: {first: rest}}"},
      {"main.yaml", "root: [drawn, changed]"}});
  EXPECT_EQ(stage.steps(3), "Look Howl | howl Rest Howl | howl =success");
}

TEST(Xml, WhatIsNotSupportedIsRefusedByNameAndLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"<LoopInt><look/></LoopInt>", "'LoopInt' is not supported"},
      {"<wlak/>", "unknown node 'wlak'; did you mean 'walk'?"},
      {R"(<walk tics="1"/>)", "'walk' has no setting 'tics'"},
      {R"(<Sequence speed="1"><look/></Sequence>)", "'Sequence' has no port 'speed'"},
      {"<Inverter><look/><look/></Inverter>", "'Inverter' must hold 1 node, not 2"},
      {"<Sleep/>", "'Sleep' needs 'msec'"},
      {R"(<Script code="a == 1"/>)", "'a == 1' is not supported in a script"},
      {R"(<Script code="n := a ? 1 : 2"/>)", "in 'n': cannot read '?'"},
      {R"(<walk ticks="{unset}"/>)", "in 'ticks': unknown name 'unset'"},
      {R"(<Inverter><look _skipIf="a"/></Inverter>)", "'_skipIf' skips a node"},
      {"<look></walk>", "this is not well-formed XML"},
  };
  for (const auto& [xml, complaint] : cases)
    EXPECT_THAT(load(tree(xml)).errors, HasSubstr("main.xml:3: " + complaint));
}

TEST(Xml, FilesAndIncludesAreChecked) {
  const auto errors = [](const std::string& xml) { return load({{"main.xml", xml}}).errors; };
  EXPECT_THAT(errors(R"(<root BTCPP_format="3"/>)"), HasSubstr("must begin with"));
  EXPECT_THAT(errors("<root/>"), HasSubstr("no main tree"));
  EXPECT_THAT(errors(R"(<root><include path="main.xml"/></root>)"), HasSubstr("go in a cycle"));
  EXPECT_THAT(errors(R"(<root><include path="gone.xml"/></root>)"), HasSubstr("no file"));
  EXPECT_THAT(errors(R"(<root><include path="../../a.xml"/></root>)"), HasSubstr("in the world"));
  EXPECT_THAT(load(tree(R"(<SubTree ID="Main"/>)")).errors, HasSubstr("go in a cycle"));
  std::string deep = "<look/>";
  for (int level = 0; level < 200; ++level) deep.insert(0, "<Inverter>").append("</Inverter>");
  EXPECT_THAT(load(tree(deep)).errors, HasSubstr("nests at most 100 deep"));
}

TEST(Xml, TheNodesModelListsLeavesWithTheirPorts) {
  EXPECT_THAT(formats::write_nodes_model(stage_vocabulary()),
              AllOf(HasSubstr("<TreeNodesModel>"), HasSubstr(R"(<Action ID="walk">)"),
                    HasSubstr(R"(<input_port name="ends" default="success">)"),
                    HasSubstr(R"(<output_port name="into">)")));
}

// BehaviorTree.CPP's own test trees are not part of this project. Point YONDER_SAMPLE_TREES at
// them.
TEST(Xml, BehaviorTreeCppsOwnTreesLoadAndRun) {
  const char* const chosen = std::getenv("YONDER_SAMPLE_TREES");
  const std::filesystem::path folder = chosen ? chosen : source_dir() / "../shared/data/trees";
  if (!chosen && !std::filesystem::exists(folder)) GTEST_SKIP() << "YONDER_SAMPLE_TREES is not set";
  GraphFiles files{{"main.yaml", "root: succeed"}};
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
    if (entry.path().extension() == ".xml")
      files[entry.path().lexically_relative(folder).string()] = read_file(entry.path());

  graph::Vocabulary vocabulary;
  const auto succeed = [](const graph::Call&) { return graph::Status::success; };
  vocabulary.sets.add({"message", {"Hello World"}});
  vocabulary.leaves.add({"SaySomething", {{"message", graph::Type::name, {}, "message"}}, succeed});
  for (const char* const name :
       {"CheckBattery", "CheckTemperature", "OpenGripper", "CloseGripper", "SayHello"})
    vocabulary.leaves.add({name, {}, succeed});

  Stage stage(files, vocabulary);
  EXPECT_GE(stage.graphs.size(), 9);
  for (const auto& [name, graph] : stage.graphs) {
    stage.graph = graph;
    stage.state = graph.make_state();
    // That one sleeps for 300 ms twice.
    EXPECT_EQ(stage.steps(name == "log_test" ? 13 : 1),
              name == "log_test" ? " |  |  |  |  |  |  |  |  |  |  |  | =success" : "=success")
        << name;
  }
}

}  // namespace
}  // namespace yonder::test
