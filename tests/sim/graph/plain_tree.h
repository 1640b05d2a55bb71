// A second opinion on what graphs mean: a tree of objects, each with its own state, interpreted by
// plain recursion. It shares no code with the runtime, and has none of its short cuts.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/sim/graph/stage/stage.h"

namespace yonder::test {

struct PlainWorld {
  Senses senses;
  float n = 0;  // the blackboard's only variable
  bool damaged = false;
  Tick now = 0;
  Random random;
  std::string log;
  bool failed = false;
};

struct PlainCondition {
  std::string text = "true";
  std::function<bool(const PlainWorld&)> holds = [](const PlainWorld&) { return true; };
};

struct PlainNode {
  // What it is. Each kind uses the fields that it needs.
  std::string kind;
  std::string word;
  int number = 0;
  int other_number = 0;
  PlainCondition when;
  std::vector<PlainNode> children;

  // How far it has come.
  bool running = false;
  std::size_t index = 0;
  int count = 0;
  Tick moment = 0;
  bool was_open = false;
  std::vector<graph::Status> results;
};

// Gives the tick's log, as Stage::step does.
std::string step_plainly(PlainNode& root, PlainWorld& world);

// Fills in a random node, and gives the YAML for it.
std::string grow(PlainNode& node, Random& random, int depth);

}  // namespace yonder::test
