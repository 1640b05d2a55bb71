// A sector that is short of time gives most bodies a quarter of their turns.
#include <gmock/gmock.h>

#include "formats/load_world.h"
#include "formats/recording/recording.h"
#include "formats/scenes/load_scenes.h"
#include "sim/brain/vocabulary.h"
#include "sim/inspect/brains.h"
#include "sim/inspect/state_hash.h"
#include "sim/scene/play.h"
#include "sim/state/sector_state.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

namespace recording = formats::recording;

Sketch with_subject(const std::string& graph) {
  Sketch sketch;
  sketch.files["graphs/subject.yaml"] = "sector: {count: 0}\n" + graph;
  sketch.append("kinds.yaml", "subject: {health: 1000, graph: subject, skills: [hit]}");
  return sketch.add(spawn("subject", {11, 12}));
}

// How far the graph has counted in this many more seconds.
int count_in(Stage& stage, double seconds) {
  const auto count = [&] {
    const SectorState& state = stage.driver.sector(stage.driver.owner_of(stage.monster())).state();
    for (const auto& [name, value] : inspect::shared_variables(state))
      if (name == "sector.count") return std::stoi(value);
    return -1;
  };
  const int before = count();
  stage.run(seconds);
  return count() - before;
}

TEST(Thrift, AnIdleBodyHasAQuarterOfItsTurnsAndAFighterAllOfThem) {
  Stage stage(with_subject("root: {set: {sector.count: sector.count + 1}}"));
  const RecordId ada = stage.join("Ada");
  stage.run(1);
  EXPECT_EQ(count_in(stage, 4), 20);
  stage.driver.tempo.thrifty = true;
  EXPECT_EQ(count_in(stage, 4), 5);
  stage.use(ada, "hit", stage.monster());
  stage.run(0.2);
  EXPECT_EQ(count_in(stage, 4), 20);
}

TEST(Thrift, AWaitIsCountedInTicksAndEndsAtTheNextTurn) {
  Stage stage(
      with_subject("root: {sequence: [{wait: 4s}, {set: {sector.count: sector.count + 1}}]}"));
  stage.driver.tempo.thrifty = true;
  stage.join("Ada");
  EXPECT_EQ(count_in(stage, 50), 10);  // 4 s, and a turn to begin again
}

TEST(Thrift, ASignalWaitsForItsBodysTurn) {
  Stage stage(with_subject(R"(
signals: [poke]
root: {rules: [{when: event.poke, do: {set: {sector.count: sector.count + 1}}}]})"));
  stage.driver.tempo.thrifty = true;
  stage.join("Ada");
  stage.run(1);
  // 17 ticks, so that a signal comes at each point between two turns.
  for (int round = 0; round < 16; ++round) {
    stage.driver.send({.to_record = stage.monster(), .message = SignalOrder{{}, "poke"}});
    EXPECT_EQ(count_in(stage, 0.85), 1);
  }
}

TEST(Thrift, TheExampleWorldsScenesPassGivenTheTimeThatOneTurnMayBeLate) {
  constexpr Tick longest_delay_ticks = 12;
  const graph::Vocabulary vocabulary = brain::make_vocabulary();
  for (const char* name : {"worlds/vale", "worlds/belt"}) {
    const auto world = formats::load_world(source_dir() / name, vocabulary).world;
    ASSERT_TRUE(world);
    for (auto& [scene, errors] : formats::load_scenes(source_dir() / name, *world, vocabulary)) {
      // One seed says nothing of a scene that may lose some.
      if (scene.must_pass < 1) continue;
      scene.thrifty = true;
      scene.seeds.resize(1);
      for (scene::Step& step : scene.steps)
        if (auto* expect = std::get_if<scene::step::Expect>(&step.action))
          expect->within_ticks += longest_delay_ticks;
      if (const std::optional<scene::Failure> failure = scene::play(*world, scene))
        ADD_FAILURE() << scene.file << ":" << failure->line << ": " << failure->message;
    }
  }
}

TEST(Thrift, ARecordingWhoseTempoChangesReplaysAndWouldNotWithoutIt) {
  const auto world = Sketch().add(spawn("boar", {20, 12})).add(spawn("wolf", {24, 20})).load();
  const Moment start{*world, 1, world->atlas.sectors.find("near"), 0, world->calendar.start};
  std::vector<Record> records = founding_records(start);
  PlayerRecord ada = new_player(*world, "Ada");
  ada.online = true;
  records.emplace_back(ada);

  Sector served(start, records);
  std::string text = line_of(recording::Header{"sketch", 1});
  for (Tick tick = 1; tick <= 280; ++tick) {
    const Inputs inputs{.time = start.time + world->calendar.span_of_ticks(tick),
                        .tempo = {tick / 70 % 2 == 0, tick > 140 ? 50 : 100}};
    EXPECT_EQ(served.step(inputs).frame.tempo_percent, inputs.tempo.percent);
    text +=
        line_of(*world, recording::Step{"near", tick, inputs, inspect::state_hash(served.state())});
  }

  const ScratchDir folder;
  recording::Reader reader(folder.write("recording", text));
  Sector replayed(start, records);
  Sector unhurried(start, records);
  while (const auto entry = reader.next(*world)) {
    recording::Step step = std::get<recording::Step>(*entry);
    replayed.step(step.inputs);
    ASSERT_EQ(inspect::state_hash(replayed.state()), step.hash) << step.tick;
    step.inputs.tempo = {};
    unhurried.step(step.inputs);
  }
  EXPECT_EQ(replayed.state().now.tick, 280);
  EXPECT_NE(inspect::state_hash(unhurried.state()), inspect::state_hash(replayed.state()));
}

}  // namespace
}  // namespace yonder::test
