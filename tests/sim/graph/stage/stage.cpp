#include "tests/sim/graph/stage/stage.h"

#include <fmt/core.h>

#include <array>
#include <cstddef>
#include <stdexcept>
#include <utility>

#include "formats/graphs/load_graphs.h"
#include "tests/support/files.h"

namespace yonder::test {
namespace {

using graph::Status;
using graph::Type;

constexpr std::array<std::string_view, 6> leaf_names{"walk", "hide", "bite",
                                                     "howl", "rest", "look"};

void note(graph::Agent& agent, std::string_view first, std::string_view rest) {
  std::string& log = static_cast<Actor&>(agent).log;
  log.append(log.empty() ? "" : " ").append(first).append(rest);
}

template <std::size_t which>
graph::Leaf logging_leaf() {
  constexpr static std::string_view name = leaf_names[which];
  const auto tick = [](const graph::Call& call) {
    const char initial = call.starting ? static_cast<char>(name[0] - 'a' + 'A') : name[0];
    note(call.agent, {&initial, 1}, name.substr(1));
    if (static_cast<float>(++call.scratch) < call.arguments[0]) return Status::running;
    return static_cast<Status>(call.arguments[1] + 1);
  };
  return {std::string(name),
          {{"ticks", Type::number, 1}, {"ends", Type::name, 0, "ending"}},
          tick,
          [](graph::Agent& agent) { note(agent, "~", name); }};
}

std::string lines_of(const std::vector<formats::Diagnostic>& diagnostics) {
  std::string lines;
  for (const auto& [file, line, message] : diagnostics)
    lines += fmt::format("{}:{}: {}\n", file.substr(file.find('/') + 1), line, message);
  return lines;
}

}  // namespace

graph::Vocabulary stage_vocabulary() {
  using Arguments = std::span<const float>;
  const graph::Parameter skill{"skill", Type::name, {}, "skill"};
  graph::Vocabulary vocabulary;
  vocabulary.sets.add({"ending", {"success", "failure", "error"}});
  vocabulary.sets.add({"skill", {"nip", "maul", "fire-ball"}});
  vocabulary.events.add({"damaged"});
  vocabulary.events.add({"called"});

  Catalog<graph::Fact>& facts = vocabulary.facts;
  facts.add({.name = "a", .type = Type::boolean, .offset = offsetof(Senses, a)});
  facts.add({.name = "b", .type = Type::boolean, .offset = offsetof(Senses, b)});
  facts.add({"c", Type::boolean, [](const graph::Agent& agent, Arguments) {
               return static_cast<const Senses&>(agent).c;
             }});
  facts.add({.name = "x", .offset = offsetof(Senses, x)});
  facts.add({"y", Type::number, [](const graph::Agent& agent, Arguments) {
               return static_cast<const Senses&>(agent).y;
             }});
  facts.add({.name = "self.health", .type = Type::fraction, .offset = offsetof(Senses, health)});
  facts.add({"self.waited", Type::duration, [](const graph::Agent&, Arguments) { return 40.0F; }});
  facts.add(
      {"can_use",
       Type::boolean,
       [](const graph::Agent&, Arguments skills) { return static_cast<float>(skills[0] == 1); },
       {skill}});

  for (const graph::Leaf& leaf : {logging_leaf<0>(), logging_leaf<1>(), logging_leaf<2>(),
                                  logging_leaf<3>(), logging_leaf<4>(), logging_leaf<5>()})
    vocabulary.leaves.add(leaf);
  vocabulary.leaves.add({"cast", {skill}, [](const graph::Call& call) {
                           note(call.agent, "Cast", fmt::format("{:g}", call.arguments[0]));
                           return Status::success;
                         }});
  vocabulary.leaves.add(
      {"measure", {{.name = "into", .output = true}}, [](const graph::Call& call) {
         call.outputs[0] = static_cast<Senses&>(call.agent).x;
         return Status::success;
       }});
  return vocabulary;
}

float FlagBook::read(const graph::Variable& flag) const {
  return values.contains(flag.name) ? values.at(flag.name) : flag.initial;
}

void FlagBook::write(const graph::Variable& flag, float value) {
  values[flag.name] = value;
  ++writes;
}

LoadedGraphs load(const GraphFiles& files, const graph::Vocabulary& vocabulary) {
  const ScratchDir folder;
  for (const auto& [name, text] : files) folder.write("graphs/" + name, text);
  World world;
  formats::Diagnostics diagnostics;
  formats::load_graphs(folder.path(), vocabulary, world, diagnostics);
  LoadedGraphs loaded{{}, lines_of(diagnostics.errors()), lines_of(diagnostics.warnings())};
  for (const GraphDef& definition : world.graphs) loaded.graphs[definition.name] = definition.graph;
  return loaded;
}

std::string errors_in(const std::string& yaml) {
  return load({{"main.yaml", yaml}}).errors;
}

std::string warnings_in(const std::string& yaml) {
  const LoadedGraphs loaded = load({{"main.yaml", yaml}});
  return loaded.errors + loaded.warnings;
}

Stage::Stage(const GraphFiles& files, const graph::Vocabulary& vocabulary) {
  LoadedGraphs loaded = load(files, vocabulary);
  if (!loaded.errors.empty()) throw std::runtime_error(loaded.errors);
  graphs = std::move(loaded.graphs);
  graph = graphs.at("main");
  state = graph.make_state();
  sector = graph.commons().make_sector_board();
  surroundings.sector = sector;
  surroundings.flags = &flags;
}

Stage::Stage(const std::string& yaml) : Stage(GraphFiles{{"main.yaml", yaml}}) {}

std::string Stage::step(Tick ticks) {
  surroundings.now += ticks;
  outcome = graph.tick(*this, state, surroundings, tracing ? &trace : nullptr);
  if (outcome.status != Status::running) note(*this, "=", to_string(outcome.status));
  return take_log();
}

std::string Stage::steps(int count) {
  std::string logs = step();
  while (--count > 0) logs += " | " + step();
  return logs;
}

std::string Stage::take_log() {
  return std::exchange(log, "");
}

graph::Objection Stage::interrupt(const std::string& guest,
                                  const std::vector<graph::Argument>& arguments) {
  return graph.interrupt(*this, state, surroundings, graphs.at(guest), arguments);
}

std::string Stage::variable(const std::string& name) const {
  for (const graph::Argument& known : explain().variables)
    if (known.name == name) return known.value;
  return "no such variable";
}

}  // namespace yonder::test
