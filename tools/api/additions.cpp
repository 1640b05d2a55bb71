#include "tools/api/additions.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "sim/brain/vocabulary.h"
#include "sim/verbs/leaf_tools.h"

namespace yonder::api {
namespace {

constexpr std::size_t max_additions = 128;

Additions& installed() {
  static Additions additions;
  return additions;
}

float read_added(std::size_t index, const graph::Agent& agent, std::span<const float> arguments) {
  return installed().facts[index].read(Senses(static_cast<const Mind&>(agent)), arguments);
}

graph::Status tick_added(std::size_t index, const graph::Call& call) {
  Npc npc(verbs::mind_of(call.agent));
  switch (installed().leaves[index].tick({npc, call.arguments, call.starting, call.scratch})) {
    case Status::running: return graph::Status::running;
    case Status::success: return graph::Status::success;
    case Status::failure: return graph::Status::failure;
  }
  return graph::Status::error;
}

// A graph calls plain functions, so each addition gets one that knows its index.
template <std::size_t... Index>
constexpr auto thunks_for(std::index_sequence<Index...> /*indices*/) {
  return std::array{std::pair{+[](const graph::Agent& agent, std::span<const float> arguments) {
                                return read_added(Index, agent, arguments);
                              },
                              +[](const graph::Call& call) { return tick_added(Index, call); }}...};
}

std::vector<graph::Parameter> numbers_for(const std::vector<Parameter>& parameters) {
  std::vector<graph::Parameter> numbers;
  numbers.reserve(parameters.size());
  for (const auto& [name, fallback] : parameters)
    numbers.push_back({.name = name, .fallback = fallback});
  return numbers;
}

void insist(bool is_so, const std::string& name, std::string_view fault) {
  if (!is_so) throw std::invalid_argument(fmt::format("cannot add '{}': {}", name, fault));
}

void check_addition(const auto& added, std::size_t index, bool has_function) {
  insist(index < max_additions, added.name, fmt::format("{} may be added at most", max_additions));
  insist(!added.name.empty() && has_function, added.name, "it needs a name and a function");
  insist(added.parameters.size() <= graph::max_parameters, added.name,
         fmt::format("it may have {} parameters at most", graph::max_parameters));
}

void add_installed(graph::Vocabulary& vocabulary) {
  static constexpr auto thunks = thunks_for(std::make_index_sequence<max_additions>());
  for (std::size_t index = 0; const Fact& fact : installed().facts) {
    check_addition(fact, index, fact.read != nullptr);
    insist(!vocabulary.facts.find(fact.name), fact.name, "there is such a fact already");
    vocabulary.facts.add({.name = fact.name,
                          .read = thunks.at(index++).first,
                          .parameters = numbers_for(fact.parameters)});
  }
  for (std::size_t index = 0; const Leaf& leaf : installed().leaves) {
    check_addition(leaf, index, leaf.tick != nullptr);
    insist(!vocabulary.leaves.find(leaf.name), leaf.name, "there is such a leaf already");
    vocabulary.leaves.add({leaf.name, numbers_for(leaf.parameters), thunks.at(index++).second,
                           verbs::stop_moving<intent::GoTo>});
  }
}

Point point_at(Vec3 position) {
  return {position.x, position.y, position.z};
}

void set_out(Body& self, Point goal, Pace pace) {
  if (std::isfinite(goal.x + goal.y + goal.z)) {
    self.intent = intent::GoTo{{goal.x, goal.y, goal.z}, pace};
  } else {
    self.intent.reset();
    self.refusal = Refusal::unreachable;
  }
}

}  // namespace

void install_additions(const Additions& additions) {
  installed() = additions;
  brain::extend_vocabulary(add_installed);
  try {
    brain::make_vocabulary();
  } catch (const std::invalid_argument&) {
    installed() = {};
    throw;
  }
}

Point Senses::position() const {
  return point_at(mind_.self.location.position);
}

Point Senses::home() const {
  return point_at(mind_.self.home);
}

std::optional<Point> Senses::target() const {
  const Percept* target = mind_.target();
  return target ? std::optional(point_at(target->position)) : std::nullopt;
}

double Senses::seconds() const {
  return static_cast<double>(mind_.now.tick) / ticks_per_second;
}

void Npc::walk_to(Point goal) {
  set_out(mind_.self, goal, Pace::walk);
}

void Npc::run_to(Point goal) {
  set_out(mind_.self, goal, Pace::run);
}

Status Npc::journey() const {
  if (mind_.self.intent || mind_.self.state == BodyState::moving) return Status::running;
  return mind_.self.refusal == Refusal::none ? Status::success : Status::failure;
}

float Npc::random() {
  return mind_.random.between(0.0F, 1.0F);
}

}  // namespace yonder::api
