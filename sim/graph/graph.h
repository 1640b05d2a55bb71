// A behaviour graph, compiled once into flat arrays and shared by every agent that runs it. An
// agent owns only a State. This header is all that a host needs to run graphs; trace.h adds a way
// to watch one agent.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/random.h"
#include "sim/core/time.h"
#include "sim/graph/commons.h"
#include "sim/graph/source.h"
#include "sim/graph/vocabulary.h"

namespace yonder::graph {

struct Interruption;
struct Program;
struct Trace;

// Its fields are the runtime's own. It fits only the graph that made it.
struct State {
  std::vector<std::uint32_t> words;
  std::vector<Interruption> interruption;  // none or one
  std::uint64_t events = 0;                // sent since the last tick
  std::uint32_t intention = 0;
  bool running = false;
};

// What the agents of a sector share. Make one for each tick, and hand it to all of them.
struct Surroundings {
  Tick now = 0;  // an agent need not be ticked at every one
  Random& random;
  // Without these two, their variables read as their initial values, and writing one is an error.
  std::span<float> sector;  // from Commons::make_sector_board
  Flags* flags = nullptr;
  // Planners take their steps off this. Once it is spent, they wait for a later tick.
  std::int64_t plan_steps_left = std::numeric_limits<std::int64_t>::max();
};

struct NodeInfo {
  std::string kind;  // empty for a part that content left out, such as a state's exit action
  std::string path;  // such as "rules/2/sequence/0/chase"
  Where where;
  std::uint32_t parent = 0;  // the root is its own
};

struct Outcome {
  Status status = Status::failure;
  // How an interruption ended in this tick. One that the graph itself cut short has failed.
  std::optional<Status> interruption;
  // For Status::error: the node, which may be an interruption's. Good until the state next changes.
  const NodeInfo* failed = nullptr;
};

// A variable's name, and a value as content would write it: {"radius", "6"}, {"skill", "maul"}.
struct Argument {
  std::string name;
  std::string value;
};

// Why a request changed nothing, in words for whoever made it.
using Objection = std::optional<std::string>;

class Graph {
 public:
  Graph() = default;  // always fails
  explicit Graph(std::shared_ptr<const Program> program) : program_(std::move(program)) {}

  State make_state() const;
  // A root that finished starts again at the next tick. After an error, nothing is left running.
  Outcome tick(Agent& agent, State& state, Surroundings& surroundings,
               Trace* trace = nullptr) const;
  // Tells every running leaf, leaves every state, and ends any interruption: for when a body dies
  // or sleeps. Variables and cooldowns are kept.
  void halt(Agent& agent, State& state, Surroundings& surroundings) const;

  // Sends one of Commons::events, be it the host's event or content's signal. The next tick sees
  // it, once, however often it was sent. Says whether the graph, or its interruption, listens for
  // it.
  bool send(State& state, Ref<Event> event) const;
  bool send(State& state, std::string_view event) const;

  // From the next tick, `guest` runs to its end in the place of the first `interruptible` node to
  // be ticked, or else of the whole graph. Then what it displaced starts afresh. It replaces any
  // earlier interruption. Not for a leaf to call on its own agent, like the rest of this class.
  Objection interrupt(Agent& agent, State& state, Surroundings& surroundings, const Graph& guest,
                      std::span<const Argument> arguments = {}) const;
  // Writes a variable on the agent's blackboard.
  Objection set(State& state, const Argument& variable) const;

  // The same for every graph of a world.
  const Commons& commons() const;
  // The agent's variables, the graph's parameters among them.
  std::span<const Variable> blackboard() const;
  // The root is first.
  std::span<const NodeInfo> nodes() const;
  std::string path_of(std::uint32_t node) const;

  const Program* program() const { return program_.get(); }

 private:
  std::shared_ptr<const Program> program_;
};

struct Interruption {
  Graph graph;
  State state;
  std::uint32_t seat = 0;  // whose place it has taken
  std::optional<Status> ended;
};

bool is_interrupted(const State& state);
// Halts the interruption, if there is one. Normal behaviour returns at the next tick.
void end_interruption(Agent& agent, State& state, Surroundings& surroundings);

// What clients may know of the agent's purpose, as a position in Commons::intentions.
std::uint32_t intention_of(const State& state);
// Equal for equal histories, whether or not the agent was traced.
std::uint64_t hash_state(const State& state);

}  // namespace yonder::graph
