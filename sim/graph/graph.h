// A behaviour graph, compiled once into flat arrays and shared by every agent that runs it. An
// agent owns only a State.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/core/random.h"
#include "sim/core/time.h"
#include "sim/graph/vocabulary.h"

namespace yonder::graph {

struct Program;

struct State {
  std::vector<std::uint32_t> words;
};

struct Outcome {
  Status status = Status::failure;
  std::uint32_t failed_node = 0;  // for Status::error
};

class Graph {
 public:
  Graph() = default;
  explicit Graph(std::shared_ptr<const Program> program) : program_(std::move(program)) {}

  State make_state() const;
  // A root that finished starts again at the next tick. After an error, nothing is left running.
  Outcome tick(Agent& agent, State& state, Tick now, Random& random) const;
  // Such as "rules/2/sequence/0/chase".
  std::string path_of(std::uint32_t node) const;

 private:
  std::shared_ptr<const Program> program_;
};

}  // namespace yonder::graph
