// Finds the state that each transition names, and then the states that nothing leads to.
#include <fmt/core.h>

#include "sim/core/text.h"
#include "sim/graph/compiler/kinds.h"

namespace yonder::graph {
namespace {

// Of states, from the outside in.
using Path = std::vector<std::size_t>;

// Notes the names that it passes over, for a suggestion.
template <class Predicate>
std::optional<std::size_t> find_state(const Build& build, std::string_view name, Predicate among,
                                      std::vector<std::string>& others) {
  for (std::size_t at = 0; at < build.states.size(); ++at) {
    if (!among(build.states[at])) continue;
    if (build.states[at].name == name) return at;
    others.push_back(build.states[at].name);
  }
  return std::nullopt;
}

// In "combat.melee", the first name is looked for in the transition's own machine and then in those
// around it, and each further name inside the state before.
Path resolve(Build& build, const TransitionRecord& transition) {
  Path path;
  std::string_view rest = transition.to.text;
  while (!rest.empty()) {
    const std::string_view name = rest.substr(0, rest.find('.'));
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    std::vector<std::string> others;
    std::optional<std::size_t> found;
    if (!path.empty())
      found = find_state(
          build, name, [&](const StateRecord& state) { return state.parent == path.back(); },
          others);
    for (std::optional<std::size_t> level = transition.from; path.empty() && level && !found;
         level = build.states[*level].parent)
      found = find_state(
          build, name,
          [&](const StateRecord& state) { return state.machine == build.states[*level].machine; },
          others);
    if (!found) {
      build.library.error(transition.to.where,
                          fmt::format("unknown state '{}'{}", name, suggestion(name, others)));
      return {};
    }
    path.push_back(*found);
  }
  return path;
}

void add_route(Build& build, const TransitionRecord& transition, const Path& path) {
  Route route{.stays = transition.any_state && transition.on_condition_alone &&
                       path.front() == transition.from,
              .uses_event = transition.uses_event};
  for (const std::size_t state : path)
    route.entries.push_back(
        {build.nodes[build.states[state].machine].slot, build.states[state].position});
  Node& node = build.nodes[transition.node];
  node.word = build.nodes[build.states[path.front()].machine].word;
  node.slot = static_cast<std::uint32_t>(build.program.routes.size());
  build.program.routes.push_back(std::move(route));

  const StateRecord& target = build.states[path.back()];
  Caption& caption = build.program.captions[transition.node];
  caption.leads_to = {target.machine + build.nodes[target.machine].first_child + target.position};
  caption.any_state = transition.any_state;
}

void warn_of_unreachable(Build& build, std::vector<Path> leads_to) {
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < build.states.size(); ++at) {
    const StateRecord& state = build.states[at];
    if (state.initial) (state.parent ? leads_to[*state.parent] : open).push_back(at);
  }
  std::vector<bool> reached(build.states.size());
  while (!open.empty()) {
    const std::size_t state = open.back();
    open.pop_back();
    if (!reached[state]) open.insert(open.end(), leads_to[state].begin(), leads_to[state].end());
    reached[state] = true;
  }
  for (std::size_t at = 0; at < build.states.size(); ++at) {
    const StateRecord& state = build.states[at];
    if (!reached[at] && state.warns && (!state.parent || reached[*state.parent]))
      build.warnings.push_back(
          {state.where, fmt::format("the state '{}' can never be reached", state.name)});
  }
}

}  // namespace

void link_machines(Build& build) {
  if (build.abandoned) return;
  std::vector<Path> leads_to(build.states.size());
  for (const TransitionRecord& transition : build.transitions) {
    const Path path = resolve(build, transition);
    if (path.empty()) continue;
    add_route(build, transition, path);
    Path& targets = leads_to[transition.from];
    if (transition.can_be_taken) targets.insert(targets.end(), path.begin(), path.end());
  }
  warn_of_unreachable(build, std::move(leads_to));
}

}  // namespace yonder::graph
