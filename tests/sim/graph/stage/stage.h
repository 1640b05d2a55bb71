// A small vocabulary whose leaves write a log, and a stage on which one agent runs a graph of them.
//
// Facts: a, b, c (booleans); x, y (numbers); self.health; self.waited; can_use(skill).
// Leaves: walk, hide, bite, howl, rest and look, each with `ticks` (1) and `ends` (success); cast,
// with a `skill`; and measure, which writes x to its output `into`. Events: damaged, called.
//
// The log has "Walk" when walk starts, "walk" when it goes on, and "~walk" when it is halted.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/graph/trace.h"

namespace yonder::test {

struct Senses : graph::Agent {
  float a = 0;
  float b = 0;
  float c = 0;
  float x = 0;
  float y = 0;
  float health = 1;
};

struct Actor : Senses {
  std::string log;
};

graph::Vocabulary stage_vocabulary();

struct FlagBook : graph::Flags {
  float read(const graph::Variable& flag) const override;
  void write(const graph::Variable& flag, float value) override;

  std::map<std::string, float> values;
  int writes = 0;
};

// By their paths in the folder `graphs`.
using GraphFiles = std::map<std::string, std::string>;

struct LoadedGraphs {
  std::map<std::string, graph::Graph> graphs;
  // A line for each, as "main.yaml:3: ...".
  std::string errors;
  std::string warnings;
};

LoadedGraphs load(const GraphFiles& files,
                  const graph::Vocabulary& vocabulary = stage_vocabulary());
// Of a world whose only graph is this one.
std::string errors_in(const std::string& yaml);
std::string warnings_in(const std::string& yaml);

// Runs the graph called "main". Throws when the files have errors.
struct Stage : Actor {
  explicit Stage(const GraphFiles& files, const graph::Vocabulary& vocabulary = stage_vocabulary());
  explicit Stage(const std::string& yaml);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() = default;

  // One tick, `ticks` after the last. Gives its log, and then how the root ended if it did:
  // "~walk Bite =success".
  std::string step(Tick ticks = 1);
  // Several, with " | " between them.
  std::string steps(int count);
  std::string take_log();
  void send(const std::string& event) { graph.send(state, event); }
  graph::Objection interrupt(const std::string& guest,
                             const std::vector<graph::Argument>& arguments = {});
  graph::Explanation explain() const { return graph::explain(graph, state, trace, surroundings); }
  std::string variable(const std::string& name) const;

  std::map<std::string, graph::Graph> graphs;
  graph::Graph graph;
  graph::State state;
  graph::Outcome outcome;
  graph::Trace trace;
  bool tracing = false;
  Random random;
  std::vector<float> sector;
  FlagBook flags;
  graph::Surroundings surroundings{0, random};
};

}  // namespace yonder::test
