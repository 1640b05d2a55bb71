#include "sim/graph/compiler/kinds.h"

#include <fmt/core.h>

#include <array>

#include "sim/core/text.h"
#include "sim/graph/runtime/behaviours.h"

namespace yonder::graph {
namespace {

constexpr auto kinds = std::to_array<Kind>({
    {"", build_fixed, &behaviours::fixed},
    {"succeed", build_fixed, &behaviours::fixed},
    {"fail", build_fixed, &behaviours::fixed},
    {"keep_running", build_fixed, &behaviours::fixed},
    {"condition", build_condition, &behaviours::condition},
    {"wait", build_wait, &behaviours::wait},
    {"set", build_set, &behaviours::sequence},
    {"raise", build_raise, &behaviours::raise},

    {"sequence", build_resuming, &behaviours::sequence},
    {"selector", build_resuming, &behaviours::selector},
    {"active_sequence", build_active, &behaviours::active_sequence},
    {"active_selector", build_active, &behaviours::active_selector},
    {"memory_sequence", build_memory_sequence, &behaviours::memory_sequence},
    {"branch", build_branch, &behaviours::branch},
    {"active_branch", build_branch, &behaviours::active_branch},
    {"parallel", build_parallel, &behaviours::parallel},
    {"with_background", build_with_background, &behaviours::with_background},
    {"interruptible", build_interruptible, &behaviours::interruptible},

    {"invert", build_decorator, &behaviours::invert},
    {"force_success", build_force, &behaviours::force},
    {"force_failure", build_force, &behaviours::force},
    {"repeat", build_repeat, &behaviours::repeat},
    {"retry", build_repeat, &behaviours::repeat},
    {"time_limit", build_time_limit, &behaviours::time_limit},
    {"cooldown", build_cooldown, &behaviours::cooldown},
    {"once", build_once, &behaviours::once},
    {"guard", build_guard, &behaviours::guard},
    {"service", build_service, &behaviours::service},
    {"after", build_after, &behaviours::after},
    {"intention", build_intention, &behaviours::intention},

    {"rules", build_rules, &behaviours::rules},
    {"random", build_random, &behaviours::random},
    {"desires", build_desires, &behaviours::desires},
    {"machine", build_machine, &behaviours::machine},
    {"plan", build_plan, &behaviours::plan},
});

// Content's own names come before leaves, so that a release which adds a leaf breaks no world.
// Inside a graph, its own name still means the leaf.
bool is_hidden(const Build& build, const Scope& scope, const std::string& leaf) {
  if (scope.find_node(leaf)) return true;
  for (const Scope* within = &scope; within; within = within->caller)
    if (within->graph->name == leaf) return false;
  return build.library.graphs.contains(leaf) ||
         std::ranges::count(scope.file->subgraphs, leaf, &GraphSource::name) > 0;
}

void report_unknown(Build& build, const Scope& scope, const NodeSource& source) {
  std::vector<std::string> known = build.library.vocabulary.leaves.names();
  for (const Kind& kind : kinds) known.emplace_back(kind.name);
  for (const auto& [name, graph] : build.library.graphs) known.push_back(name);
  for (const GraphSource& subgraph : scope.file->subgraphs) known.push_back(subgraph.name);
  for (const auto& [name, argument] : scope.nodes) known.push_back(name);
  for (const NodeSource& task : scope.file->tasks) known.push_back(task.name);
  const bool is_task = std::ranges::find(scope.file->tasks, source.kind, &NodeSource::name) !=
                       scope.file->tasks.end();
  build.library.error(
      source.where,
      is_task ? fmt::format("'{0}' is a task, not a node; write 'plan: {0}'", source.kind)
              : fmt::format("unknown node '{}'{}", source.kind, suggestion(source.kind, known)));
}

}  // namespace

const Kind* find_kind(std::string_view name) {
  const auto* const kind = std::ranges::find(kinds, name, &Kind::name);
  return kind == kinds.end() ? nullptr : kind;
}

std::vector<std::string> kind_names() {
  std::vector<std::string> names;
  for (const Kind& kind : kinds)
    if (!kind.name.empty()) names.emplace_back(kind.name);
  return names;
}

void build_node(Build& build, const Place& place, const NodeSource& source) {
  if (build.is_too_large(source.where)) return;
  ++build.depth;
  const Catalog<Leaf>& leaves = build.library.vocabulary.leaves;
  const std::string path =
      place.above + (source.name.empty() ? place.label + source.kind : source.name);
  if (const Kind* kind = find_kind(source.kind)) {
    Draft draft(build, place, source, path);
    draft.node.behaviour = *kind->behaviour;
    kind->build(draft);
  } else if (const Ref<Leaf> leaf = leaves.find(source.kind);
             leaf && !is_hidden(build, *place.scope, source.kind)) {
    Draft draft(build, place, source, path);
    build_leaf(draft, leaves[leaf]);
  } else if (!build_call(build, place, source)) {
    report_unknown(build, *place.scope, source);
  }
  --build.depth;
}

}  // namespace yonder::graph
