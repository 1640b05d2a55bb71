#include "tools/bench/brain.h"

#include <fmt/core.h>

#include <cstddef>
#include <stdexcept>

#include "brain_tree.h"
#include "formats/graphs/load_graphs.h"

namespace yonder::bench {
namespace {

constexpr std::uint64_t tick_count = 100;
// What BehaviorTree.CPP 4.10 makes of the same tree and inputs, with so many agents.
constexpr std::uint64_t peer_agents = 10'000;
constexpr std::uint64_t peer_checksum = 0xc6ae7b802465b536;

struct Creature : graph::Agent {
  float hp = 0;
  float dist = 0;
  float home = 0;
  std::uint32_t acc = 0;

  void note(std::uint32_t code, std::uint32_t left) { acc = acc * 31 + code * 16 + left; }
};

void sense(Creature& creature, std::uint64_t agent, std::uint64_t tick) {
  if (tick != 0 && (tick + agent) % 16 != 0) return;
  const std::uint64_t bits = Random{agent << 32 | (tick + agent) / 16}.next();
  creature.hp = static_cast<float>((bits & 0xFFFF) % 100);
  creature.dist = static_cast<float>((bits >> 16 & 0xFFFF) % 100);
  creature.home = static_cast<float>((bits >> 32 & 0xFFFF) % 100);
}

struct Scripted {
  Creature creature;
  std::uint16_t running = 0;
  std::uint16_t left = 0;

  // Says whether the action has finished.
  bool act(std::uint16_t code, std::uint16_t ticks) {
    if (running != code) left = ticks;
    creature.note(code, left);
    running = --left == 0 ? 0 : code;
    return left == 0;
  }

  bool think() {
    if (creature.hp < 2) return act(1, 10);
    if (creature.hp < 20 && creature.dist < 30) return act(2, 6);
    if (creature.home > 94) return act(3, 8);
    if (creature.dist < 30) return creature.dist < 10 ? act(4, 3) : act(5, 5);
    if (running == 8) return act(8, 4);
    return (running == 7 || act(6, 1)) && act(7, 8) && act(8, 4);
  }
};

struct Graphed {
  Creature creature;
  graph::State state;
};

graph::Status act(const graph::Call& call) {
  std::uint32_t& done = call.scratch;
  const std::uint32_t left = static_cast<std::uint32_t>(call.arguments[1]) - done++;
  static_cast<Creature&>(call.agent).note(static_cast<std::uint32_t>(call.arguments[0]), left);
  return left == 1 ? graph::Status::success : graph::Status::running;
}

graph::Graph load_tree(const std::string& text) {
  graph::Vocabulary vocabulary;
  vocabulary.facts.add({.name = "hp", .offset = offsetof(Creature, hp)});
  vocabulary.facts.add({.name = "dist", .offset = offsetof(Creature, dist)});
  vocabulary.facts.add({.name = "home", .offset = offsetof(Creature, home)});
  vocabulary.leaves.add({"act", {{"code"}, {"ticks"}}, act});
  formats::Diagnostics diagnostics;
  graph::Graph tree = formats::compile_yaml_graph("brain", text, vocabulary, diagnostics);
  if (diagnostics.error_count() > 0)
    throw std::runtime_error(to_string(diagnostics.errors().front(), "error"));
  return tree;
}

// Gives the time of one agent's tick. Sensing is left out of it.
template <class Agent, class Think>
double run(const Agent& fresh, std::uint64_t agent_count, std::uint64_t& checksum, Think think) {
  std::vector<Agent> agents(agent_count, fresh);
  double spent_ns = 0;
  for (std::uint64_t tick = 0; tick < tick_count; ++tick) {
    for (std::uint64_t at = 0; at < agent_count; ++at) sense(agents[at].creature, at, tick);
    const double start_ns = thread_cpu_ns();
    think(agents, static_cast<Tick>(tick));
    spent_ns += thread_cpu_ns() - start_ns;
  }
  checksum = 0;
  for (const Agent& agent : agents) checksum = checksum * 1'000'003 + agent.creature.acc;
  return spent_ns / static_cast<double>(agent_count * tick_count);
}

}  // namespace

Report measure_brain(int rounds, const BrainPlan& plan) {
  const auto count = static_cast<std::uint64_t>(plan.agents);
  const graph::Graph graph = load_tree(plan.tree.empty() ? brain_tree : plan.tree);
  const Graphed fresh{{}, graph.make_state()};
  const auto by_graph = [&graph](std::vector<Graphed>& agents, Tick now) {
    Random random;
    graph::Surroundings surroundings{now, random};
    for (Graphed& agent : agents) graph.tick(agent.creature, agent.state, surroundings);
  };
  const auto by_hand = [](std::vector<Scripted>& agents, Tick) {
    for (Scripted& agent : agents) agent.think();
  };

  std::uint64_t ours = 0;
  std::uint64_t baseline = 0;
  Report report = compare(
      rounds, "ns an agent's tick", [&] { return run(fresh, count, ours, by_graph); },
      [&] { return run(Scripted{}, count, baseline, by_hand); });
  report.figures.emplace_back("bytes_per_agent",
                              sizeof fresh + fresh.state.words.capacity() * sizeof(std::uint32_t));
  report.notes.emplace_back("checksum", fmt::format("{:016x}", ours));
  const auto expect = [&](const char* who, std::uint64_t found, std::uint64_t right) {
    if (found != right)
      report.faults.push_back(
          fmt::format("{} has the checksum {:016x}, not {:016x}", who, found, right));
  };
  // The peer vouches for the baseline at its own size, and the baseline for the graph at any.
  expect("the graph", ours, baseline);
  if (count != peer_agents) run(Scripted{}, peer_agents, baseline, by_hand);
  expect("the baseline", baseline, peer_checksum);
  return report;
}

}  // namespace yonder::bench
